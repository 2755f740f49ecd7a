"""Playing an online match quickly, and reading its result wherever it is shown."""

import json

from django.contrib.auth.models import AnonymousUser

from games import store
from games.bots import make_bot
from games.engine.views import seat_view
from games.flow import progress, timers
from games.flow.views import table_view
from games.replay.outline import outline_of
from games.replay.proof import check_record
from games.replay.record import export_record
from games.verification import all_discrepancies
from tests.support.api import Script
from tests.support.tables import seeded_secrets
from tournaments.formats.scheme import Basis
from tournaments.ladder.selectors import record_of
from tournaments.models import Pairing
from tournaments.selectors.standings import standings_of


def play(pairing, moves=1000, seed=0):
    """Deals if a hand is due, and makes that many moves or as many as the hand has left."""
    with store.appending(pairing.match_id, secrets=seeded_secrets(seed)) as pending:
        if not pending.state.in_hand and not pending.state.is_over:
            timers._deal_next(pending, 0)
        for _ in range(moves):
            if pending.state.awaited:
                view = seat_view(pending.state.hand, pending.state.awaited[0])
                progress.make_move(pending, make_bot("basic").choose(view))
    return store.load(pairing.match_id)


def fresh(pairing):
    return Pairing.objects.select_related("round__tournament", "result", "match").get(pk=pairing.pk)


def assert_one_result(pairing, *, with_record=True):
    """For a tournament of one table. Gives the result in force."""
    pairing = fresh(pairing)
    tournament, result = pairing.round.tournament, pairing.result and pairing.result.value
    table, outline = table_view(store.load(pairing.match_id)), outline_of(pairing.match)
    api = Script().get(f"tournaments/{tournament.slug}/matches/{pairing.pk}/")
    rows = {row.entry.pk: row for row in standings_of(tournament).rows}
    wins = [rows[entry].wins for entry in (pairing.first_id, pairing.second_id)]
    rated = record_of(tournament.club, pairing.seating[0].user.public_id, AnonymousUser()).matches
    if with_record:
        found = list(all_discrepancies())
        assert not found, found
    if result is None:
        assert (table["result"], outline.result, api["result"]) == (None, None, None)
        assert (wins, list(rated)) == ([0, 0], [])
        return None

    winner = api["result"]["winner"]
    assert wins == [winner == 0, winner == 1]
    verdicts = [{0: "win", 1: "loss", None: "draw"}[winner]] if result.outcome == "played" else []
    assert [match.verdict for match in rated] == verdicts
    shown = [table["result"], vars_of(outline.result)]
    if with_record:
        record = export_record(pairing.match)
        shown += [record["result"], vars_of(check_record(json.dumps(record).encode()).result)]
    for ended in shown:
        assert ended["winner"] == winner
        assert tuple(ended["forfeited"]) == tuple(side for side in (0, 1) if result.is_forfeited_by(side))
        if result.outcome == "played" and pairing.settings.scheme.basis == Basis.LEVELS:
            assert list(ended["levels"]) == api["levels"]
    if result.outcome == "played" and pairing.settings.scheme.basis == Basis.HAND_POINTS:
        assert list(table["points"]) == api["result"]["hand_points"]
        assert outline.points in (None, table["points"])
    if result.outcome == "played" and not outline.is_result_given:
        last = list(outline.hands.values())[-1].score
        assert (last.levels, last.points) == (table["levels"], table["points"])
    return result


def vars_of(ended):
    return {name: getattr(ended, name) for name in ("winner", "levels", "forfeited")}
