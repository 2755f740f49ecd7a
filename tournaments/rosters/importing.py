"""Plans an import, for the preview, and carries it out."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.actors import Actor
from core.errors import Refused
from tournaments.models import Format, Tournament
from tournaments.rosters.matching import Candidate, compare
from tournaments.rosters.reading import Note, Roster
from tournaments.selectors.entries import places_left
from tournaments.selectors.identities import Identity
from tournaments.services.changes import locked_tournament
from tournaments.services.entries import NewEntry, add_entries

_MAX_PROBLEMS_LISTED = 30


@dataclass(frozen=True)
class Plan:
    candidates: list[Candidate]
    warnings: list[Note]
    problems: list[Note]

    @property
    def new(self) -> list[Candidate]:
        return [candidate for candidate in self.candidates if candidate.already is None]

    @property
    def identities(self) -> list[Identity]:
        """Without those of a row that waits for a decision about the whole entry."""
        return [each for candidate in self.candidates if not candidate.doubt for each in candidate.identities]

    @property
    def unsettled(self) -> list[Note]:
        """All that stops the import: the problems, and each name that could be several people."""
        asked = [Note(each.question_in_full, each.mention.row) for each in self.identities if each.is_open]
        return self.problems + asked


def plan_import(
    tournament: Tournament,
    roster: Roster,
    *,
    namesake_rows: Collection[int] = (),
    recognise: bool = True,
    answers: Mapping[str, str] | None = None,
) -> Plan:
    candidates = compare(
        tournament, roster.entries, recognise=recognise, namesake_rows=namesake_rows, answers=answers
    )
    problem_rows = {problem.row for problem in roster.problems}
    doubts = [Note(c.doubt, c.listed.row) for c in candidates if c.doubt and c.listed.row not in problem_rows]
    warnings = roster.warnings + _import_warnings(tournament, [c for c in candidates if c.already is None])
    warnings += [
        Note(each.note, c.listed.row) for c in candidates if not c.doubt for each in c.identities if each.note
    ]
    return Plan(candidates, sorted(warnings, key=_by_row), sorted(roster.problems + doubts, key=_by_row))


def _by_row(note: Note) -> int:
    return note.row or 0


def import_roster(
    tournament: Tournament,
    roster: Roster,
    *,
    by: Actor,
    namesake_rows: Collection[int] = (),
    recognise: bool = True,
    answers: Mapping[str, str] | None = None,
) -> Plan:
    """All or nothing. It plans under the tournament's lock, so two imports at once add nobody twice."""
    with locked_tournament(tournament.pk) as tournament:
        plan = plan_import(
            tournament, roster, namesake_rows=namesake_rows, recognise=recognise, answers=answers
        )
        refuse_problems(plan.unsettled)
        new = [NewEntry(c.people, **c.listed.details) for c in plan.new]
        add_entries(tournament, new, by=by)
        return plan


def refuse_problems(problems: list[Note]) -> None:
    if problems:
        lines = [str(problem) for problem in problems[:_MAX_PROBLEMS_LISTED]]
        total = _("Nothing is imported. Problems to settle: %(count)d.") % {"count": len(problems)}
        raise Refused("ambiguous", "\n".join([*lines, total]))


def _import_warnings(tournament: Tournament, new: list[Candidate]) -> list[Note]:
    notes = []
    free = places_left(tournament)
    if free is not None and len(new) > free:
        message = _("Places left: %(free)d. The last %(count)d go on the waiting list.")
        notes.append(Note(message % {"free": free, "count": len(new) - free}))
    seeds = set(tournament.entries.exclude(seed=None).values_list("seed", flat=True))
    for listed in (candidate.listed for candidate in new):
        if listed.seed in seeds:
            message = _("Another entry already has seed %(seed)d.") % {"seed": listed.seed}
            notes.append(Note(message, listed.row))
        if tournament.format == Format.TEAM and len(listed.players) != tournament.players_per_entry:
            message = _("This team has %(count)d players, and %(needed)d play in each round.")
            counts = {"count": len(listed.players), "needed": tournament.players_per_entry}
            notes.append(Note(message % counts, listed.row))
    return notes
