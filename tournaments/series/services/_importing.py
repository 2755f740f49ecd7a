"""Bringing in a club's past. Final places become a leg; match results become a whole tournament."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import details
from accounts.actors import Actor
from accounts.models import User
from accounts.names import comparable
from accounts.people import create_players
from core.errors import Refused
from tournaments.formats.results import Result
from tournaments.formats.systems.base import Given
from tournaments.models import Tournament
from tournaments.rosters.reading import Note
from tournaments.selectors.identities import Identity, Mention, identify
from tournaments.series.models import Placing, Series
from tournaments.series.reading import History, PastEvent, PastRow, read_history
from tournaments.series.selectors import legs_of
from tournaments.series.services._series import locked, require_room
from tournaments.services.attendance import sit_out
from tournaments.services.draws import draw_round
from tournaments.services.entries import NewEntry, add_entries
from tournaments.services.results import record_result
from tournaments.services.rounds import close_round, start_round
from tournaments.services.tournaments import create_tournament


@dataclass
class HistoryPlan:
    """A name is one person throughout the sheet."""

    history: History
    identities: list[Identity]

    @property
    def questions(self) -> list[Identity]:
        return [each for each in self.identities if each.is_open]

    @property
    def new(self) -> list[Identity]:
        return [each for each in self.identities if not (each.person or each.is_open)]


def plan_history(
    series: Series, data: bytes, answers: Mapping[str, str], name: str = "", day: date | None = None
) -> HistoryPlan:
    history = read_history(data, name, day)
    present = {(leg.name, leg.date) for leg in legs_of(series, public=False)}
    require_room(series.legs.count() + len(history.events))
    mentions: dict[str, Mention] = {}
    for event in history.events:
        if (event.name, event.date) in present:
            message = _("The series already has “%(name)s” on that date.") % {"name": event.name}
            history.problems.append(Note(message, event.rows[0].row))
        for row in event.rows:
            if not history.has_matches:
                _check_placing(series, row, history)
            for number, written in enumerate(row.names, 1):
                beside = {"workplace": row.workplace} if row.workplace else {}
                mentions.setdefault(
                    comparable(written), Mention(f"{row.row}.{number}", written, beside, row.row)
                )
    if not (series.is_by_places or history.has_matches or series.points_from in history.columns):
        history.problems.append(
            Note(_("This series goes by the events' own points. Add their column: 场分 or 级差分."))
        )
    return HistoryPlan(history, identify(series.club_id, list(mentions.values()), answers))


def _check_placing(series: Series, row: PastRow, history: History) -> None:
    """Notes what would make the row earn less in this series than the sheet means."""
    if not row.names and series.ranks in (Series.Ranks.PLAYERS, Series.Ranks.PAIRS):
        history.problems.append(Note(_("The row names nobody."), row.row))
    elif series.ranks == Series.Ranks.PAIRS and len(row.names) != 2:
        history.warnings.append(Note(_("The row earns nothing here, because it is not a pair."), row.row))
    elif series.ranks == Series.Ranks.CLUBS and not row.workplace:
        history.warnings.append(Note(_("The row earns nothing here, because it has no workplace."), row.row))
    if series.points_from in row.blanks:
        history.problems.append(Note(_("The points are missing. If there were none, write 0."), row.row))
    elif row.blanks:
        history.warnings.append(
            Note(_("Empty points are kept as 0. This series does not use them."), row.row)
        )


@transaction.atomic
def import_history(
    series: Series,
    data: bytes,
    answers: Mapping[str, str],
    name: str = "",
    day: date | None = None,
    *,
    by: Actor,
) -> HistoryPlan:
    """All of it or none."""
    series = locked(series, by)
    plan = plan_history(series, data, answers, name, day)
    if plan.history.problems:
        raise Refused("unreadable_rows", "\n".join(map(str, plan.history.problems[:20])))
    if plan.questions:
        raise Refused("which_member", "\n".join(each.question_in_full for each in plan.questions[:20]))
    made = iter(create_players([each.mention.name for each in plan.new], series.club))
    users = [each.person.user if each.person else next(made) for each in plan.identities]
    found = list(zip(plan.identities, users, strict=True))
    details.store(series.club_id, {user.pk: each.mention.details for each, user in found}, only_blanks=True)
    people = {comparable(each.mention.name): user for each, user in found}
    for event in plan.history.events:
        if plan.history.has_matches:
            series.legs.create(tournament=_replay(series, event, people, by))
            continue
        leg = series.legs.create(name=event.name, date=event.date, version=time.time_ns() // 1000)
        Placing.objects.bulk_create(
            Placing(
                leg=leg,
                place=row.number,
                people=[people[comparable(each)].pk for each in row.names],
                team=row.team,
                workplace=row.workplace,
                match_points=row.match_points,
                level_points=row.level_points,
            )
            for row in event.rows
        )
    return plan


def _replay(series: Series, event: PastEvent, people: Mapping[str, User], by: Actor) -> Tournament:
    """As if drawn on paper. Where anybody changes partner, it is an individual event."""
    seated = {row.row: [people[comparable(each)] for each in row.names] for row in event.rows}
    pairs = {frozenset(side): side for four in seated.values() for side in (four[:2], four[2:])}
    everybody = list(dict.fromkeys(user for four in seated.values() for user in four))
    are_fixed = 2 * len(pairs) == len(everybody)
    numbers = sorted({row.number for row in event.rows})
    tournament = create_tournament(
        series.club,
        by=by,
        name=event.name,
        date=event.date,
        visibility="public" if series.is_public else "private",
        plan=[{"system": "swiss" if are_fixed else "individual", "rounds": len(numbers)}],
    )
    lineups = list(pairs.values()) if are_fixed else [[user] for user in everybody]
    entries = add_entries(tournament, [NewEntry(each) for each in lineups], by=by)
    entry_of = {user: entry.pk for entry, lineup in zip(entries, lineups, strict=True) for user in lineup}
    for index, number in enumerate(numbers, 1):
        rows, given = dict(enumerate((row for row in event.rows if row.number == number), 1)), []
        for table, row in rows.items():
            ids = [entry_of[user] for user in seated[row.row]]
            given.append(Given(table, (tuple(dict.fromkeys(ids[:2])), tuple(dict.fromkeys(ids[2:])))))
        playing = {pk for each in given for pk in each.entries}
        for entry in entries:
            if entry.pk not in playing:
                sit_out(entry, index, by=by)
        round = start_round(draw_round(tournament, by=by, given=given, allow_repeats=True), by=by)
        for pairing in round.pairings.filter(result=None):
            record_result(pairing, Result(levels=rows[pairing.table or 0].levels), by=by)
        close_round(round, by=by)
    return tournament
