"""The main part of each public page. It is drawn without the request, so no visitor's data gets into it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import Http404
from django.template.loader import render_to_string

from tournaments.models import Entry, Tournament
from tournaments.public.selectors import place_of, stage_places_of
from tournaments.regulations import regulations_of
from tournaments.selectors.club_totals import club_totals_of
from tournaments.selectors.entries import places_left, with_members
from tournaments.selectors.fixtures import fixtures_of
from tournaments.selectors.pairings import pairings_of_entry, shown_pairings
from tournaments.selectors.prizes import prizes_of
from tournaments.selectors.progress import planned_rounds
from tournaments.selectors.roster import shared_entries
from tournaments.selectors.standing_tables import StandingsTables
from tournaments.selectors.tournaments import rounds_of
from tournaments.wording.plans import stage_name
from tournaments.wording.prizes import club_rule_text, club_table

_Context = dict[str, Any]


@dataclass(frozen=True)
class Board:
    """`number` is a round's or an entry's. `may_replay` links the replays that the public may not see."""

    tab: str
    number: int | None = None
    may_replay: bool = False

    @property
    def has_running_scores(self) -> bool:
        return self.tab in ("pairings", "entry", "bracket")

    def html(self, tournament: Tournament) -> str:
        """Raises `Http404` if there is no such round or entry."""
        context = _CONTEXTS[self.tab](tournament, self.number)
        context |= {"tournament": tournament, "may_replay": self.may_replay}
        return render_to_string(f"public/boards/{self.tab}.html", context)


def played_rounds(tournament: Tournament) -> list[int]:
    return [round.number for round in rounds_of(tournament) if round.has_started]


def listed_entry(tournament: Tournament, number: int | None) -> Entry:
    found = with_members(tournament.entries.filter(number=number or 0).exclude(status=Entry.Status.WAITING))
    if not found:
        raise Http404
    return found[0]


def _standings(tournament: Tournament, after: int | None) -> _Context:
    tables = StandingsTables(tournament, after)
    has_results = tables.standings.after_round > 0
    return {
        "tables": tables.all,
        "has_results": has_results,
        "played": played_rounds(tournament),
        "after": after,
    }


def _pairings(tournament: Tournament, number: int | None) -> _Context:
    """With no number, those of the latest round."""
    rounds = list(rounds_of(tournament))
    shown = next((round for round in reversed(rounds) if number in (None, round.number)), None)
    if shown is None and number is not None:
        raise Http404
    pairings = shown_pairings(shown, shared_entries(tournament)) if shown else []
    return {"rounds": rounds, "shown": shown, "pairings": pairings}


def _entry(tournament: Tournament, number: int | None) -> _Context:
    entry = listed_entry(tournament, number)
    return {
        "entry": entry,
        "place": place_of(tournament, entry.pk),
        "stage_places": stage_places_of(tournament, entry.pk),
        "pairings": pairings_of_entry(entry),
    }


def _clubs(tournament: Tournament, _number: int | None) -> _Context:
    headings, rows = club_table(tournament.club_rule, club_totals_of(tournament))
    return {"headings": headings, "rows": rows, "method": club_rule_text(tournament.club_rule)}


def _about(tournament: Tournament, _number: int | None) -> _Context:
    lengths = planned_rounds(tournament)
    return {
        "sheet": regulations_of(tournament),
        "stages": [(stage_name(stage), lengths[stage.number]) for stage in tournament.stage_plans],
        "entry_count": tournament.entries.filter(status=Entry.Status.ACTIVE).count(),
        "places_left": places_left(tournament),
    }


_CONTEXTS: dict[str, Callable[[Tournament, int | None], _Context]] = {
    "standings": _standings,
    "pairings": _pairings,
    "entry": _entry,
    "clubs": _clubs,
    "about": _about,
    "fixtures": lambda tournament, _: {"fixtures": fixtures_of(tournament)},
    "prizes": lambda tournament, _: {"found": prizes_of(tournament)},
    "bracket": lambda *_: {},
    "cross_table": lambda *_: {},
    "chart": lambda *_: {},
}
