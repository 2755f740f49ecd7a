"""Changing a draw by hand."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import Actor
from core.errors import Refused
from tournaments.formats.draws import History
from tournaments.models import Entry, Pairing, Round, Stage
from tournaments.selectors.pairings import ENTRY_FIELDS, involving
from tournaments.selectors.results import TournamentResults
from tournaments.services._seats import seat_players
from tournaments.services.changes import fresh_round, locked_tournament, log, require_organiser
from tournaments.services.rounds import require_unstarted
from tournaments.wording.reasons import warnings_among


def swap_entries(
    round: Round,
    one: Entry,
    other: Entry,
    *,
    by: Actor,
    revision: int | None = None,
    allow_repeats: bool = False,
) -> Round:
    """Exchanges two entries' places in a round that has not started.

    Refuses with `repeat` if that makes a rematch, a repeated partner or a second bye, unless `allow_repeats`.
    In a round robin or a knockout only the first round can change, and the two exchange their whole schedule.
    """
    with locked_tournament(round.tournament_id) as tournament:
        require_organiser(tournament, by)
        round = fresh_round(tournament, round, revision)
        require_unstarted(round)
        part = TournamentResults(tournament).part(round.stage_id)
        if round.stage.has_fixed_schedule and part.rounds:
            raise Refused("fixed_schedule", _("This round follows from the schedule, and cannot be changed."))
        exchange = {one.pk: other.pk, other.pk: one.pk}
        pairings = list(round.pairings.filter(involving(one.pk) | involving(other.pk), is_rest=False))
        drawn = [*round.stage.lineup, *(side for pairing in pairings for side in pairing.side_ids)]
        if len(exchange.keys() & {entry for side in drawn for entry in side}) != 2:
            raise Refused("not_drawn", _("Choose two different entries that play in this round."))
        history = History(part.fixtures)
        for pairing in pairings:
            _exchange(pairing, exchange, history)
            if (warnings := warnings_among(pairing.reasons)) and not allow_repeats:
                raise Refused("repeat", f"{pairing}: {warnings[0]}")
        seat_players(pairings)
        lineup = [[exchange.get(entry, entry) for entry in group] for group in round.stage.lineup]
        Stage.objects.filter(pk=round.stage_id).update(lineup=lineup)
        round.revision = tournament.version
        round.save(update_fields=["revision"])
        log(tournament, "swapped", by, round=round.number, entry=one.pk, other=other.pk)
        return fresh_round(tournament, round)


def _exchange(pairing: Pairing, exchange: dict[int, int], history: History) -> None:
    for field in ENTRY_FIELDS:
        entry = getattr(pairing, f"{field}_id")
        setattr(pairing, f"{field}_id", exchange.get(entry, entry))
    pairing.reasons = [{"code": "swapped"}, *_repeats(pairing, history)]
    pairing.save()


def _repeats(pairing: Pairing, history: History) -> list[dict[str, Any]]:
    first, second = pairing.side_ids
    if not second:
        byes = history.byes[first[0]]
        return [{"code": "bye_repeated", "count": byes}] if byes else []
    if len(first) == 2:
        partners = sum(b in history.partners[a] for a, b in (first, second))
        return [{"code": "repeated_partners", "count": partners}] if partners else []
    met = history.opponents[first[0]].get(second[0])
    return [{"code": "rematch", "round": max(met)}] if met else []
