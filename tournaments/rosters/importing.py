"""Plans an import, for the preview, and carries it out."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts import details
from accounts.actors import Actor
from core.errors import Refused
from tournaments.models import Format, Tournament
from tournaments.rosters.matching import Candidate, compare
from tournaments.rosters.reading import ListedEntry, Note, Roster, Status
from tournaments.rosters.seekers import Seeker, add_seekers, find_seekers
from tournaments.selectors.entries import would_be_admitted
from tournaments.selectors.identities import Identity
from tournaments.services.changes import locked_tournament
from tournaments.services.entries import NewEntry, add_entries

_MAX_PROBLEMS_LISTED = 30


@dataclass(frozen=True)
class Plan:
    candidates: list[Candidate]
    warnings: list[Note]
    problems: list[Note]
    # New entries for which no place is left.
    overflow: list[Candidate]
    # Those who will wait for a partner.
    singles: list[Seeker]

    @property
    def admitted(self) -> list[ListedEntry]:
        """Those that have a place once the list is imported."""
        held = set(map(id, self.overflow))
        return [
            c.listed
            for c in self.candidates
            if (
                c.already.is_active if c.already else c.listed.status is Status.ADMITTED and id(c) not in held
            )
        ]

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
        tournament,
        roster.entries + roster.waiting,
        recognise=recognise,
        namesake_rows=namesake_rows,
        answers=answers,
    )
    problem_rows = {problem.row for problem in roster.problems}
    doubts = [
        Note(c.doubt, c.listed.row, c.listed.part)
        for c in candidates
        if c.doubt and c.listed.row not in problem_rows
    ]
    admitted = [c for c in candidates if c.already is None and c.listed.status is Status.ADMITTED]
    has_place = would_be_admitted(tournament, [c.listed.club for c in admitted])
    overflow = [c for c, fits in zip(admitted, has_place, strict=True) if not fits]
    warnings = (
        roster.warnings
        + _import_warnings(tournament, admitted)
        + _disagreements(tournament, roster, candidates)
    )
    no_place = _("No place is left for “%(text)s”, which goes on the waiting list.")
    warnings += [Note(no_place % {"text": " / ".join(c.listed.players)}, c.listed.row) for c in overflow]
    warnings += [
        Note(each.note, c.listed.row) for c in candidates if not c.doubt for each in c.identities if each.note
    ]
    seekers = find_seekers(tournament, roster, candidates, recognise=recognise)
    unclear = _("Several members could be %(name)s. Give them a partner under “Tick who has come”.")
    warnings += [Note(unclear % {"name": s.name}, s.listed.row) for s in seekers if s.identity.is_open]
    problems = sorted(roster.problems + doubts, key=_by_row)
    singles = [each for each in seekers if not each.identity.is_open]
    return Plan(candidates, sorted(warnings, key=_by_row), problems, overflow, singles)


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
        _add(tournament, [c for c in plan.new if c.listed.status is Status.ADMITTED], by, waiting=False)
        if held := [c for c in plan.new if c.listed.status is Status.WAITING]:
            _add(tournament, held, by, waiting=True)
        if plan.singles:
            add_seekers(tournament, plan.singles, by)
        return plan


def _add(tournament: Tournament, candidates: list[Candidate], by: Actor, *, waiting: bool) -> None:
    new = [NewEntry(c.people, **c.listed.details) for c in candidates]
    added = add_entries(tournament, new, by=by, waiting=waiting)
    written = {
        player.user_id: person.details
        for candidate, entry in zip(candidates, added, strict=True)
        for person, player in zip(candidate.listed.people, entry.members, strict=True)
        if player.user_id and person.details
    }
    details.store(tournament.club_id, written, only_blanks=True)


def refuse_problems(problems: list[Note]) -> None:
    if problems:
        lines = [str(problem) for problem in problems[:_MAX_PROBLEMS_LISTED]]
        total = _("Nothing is imported. Problems to settle: %(count)d.") % {"count": len(problems)}
        raise Refused("ambiguous", "\n".join([*lines, total]))


def _disagreements(tournament: Tournament, roster: Roster, candidates: list[Candidate]) -> list[Note]:
    """An import changes no entry that is there, so it says where the list gives one another status."""
    if withdrawn := [listed for listed in roster.listed if listed.status is Status.WITHDRAWN]:
        matched = {candidate.already for candidate in candidates}
        found = compare(tournament, withdrawn, recognise=False)
        candidates = candidates + [candidate for candidate in found if candidate.already not in matched]
    message = _("Entry %(number)d stays as it is (%(status)s). Change that on its own page.")
    return [
        Note(message % {"number": entry.number, "status": entry.get_status_display()}, candidate.listed.row)
        for candidate in candidates
        if (entry := candidate.already) and entry.is_active != (candidate.listed.status is Status.ADMITTED)
    ]


def _import_warnings(tournament: Tournament, new: list[Candidate]) -> list[Note]:
    notes = []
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
