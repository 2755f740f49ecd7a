"""Seeded days of random steps, undone one by one back to the beginning."""

import os
import random
import re
from contextlib import suppress
from itertools import cycle

import pytest
from django.db import connection

from accounts.actors import SYSTEM
from core.errors import Refused
from core.ratelimits import reset_rate_limits
from games.verification import all_discrepancies
from tests.support.plans import draw_anyhow, random_plan, random_result
from tests.support.screen import Follower
from tests.support.tournaments import make_tournament, open_tables, refused
from tournaments.formats.results import Result
from tournaments.models import Player, Tournament
from tournaments.models.recorded import columns_of, read_rows, recorded_models
from tournaments.selectors.history import decisions_of, describe
from tournaments.selectors.pairings import published_pairings
from tournaments.selectors.progress import Step, level_meetings, next_step
from tournaments.selectors.steps import latest_step, rows_of
from tournaments.selectors.tournaments import current_round, penalties_of
from tournaments.services import (
    announcements,
    attendance,
    cancelling,
    clock,
    draws,
    entries,
    late_tables,
    lineups,
    penalties,
    reseating,
    results,
    rounds,
    swaps,
)
from tournaments.services.clearing import clear_result
from tournaments.services.tournaments import update_tournament
from tournaments.services.undoing import undo

_DAYS = int(os.environ.get("GUANDAN_TEST_DAYS", "1"))
_SYSTEMS = {
    "swiss": {"format": "swiss_knockout", "round_count": 1, "knockout_size": 2, "match_minutes": 60},
    "round_robin": {"format": "round_robin"},
    "knockout": {"format": "knockout", "third_place": True},
    "double_knockout": {"format": "double_knockout"},
    "individual": {"format": "individual", "round_count": 2},
    "club_match": {"plan": [{"system": "club_match"}]},
    "team": {"format": "team", "team_format": "knockout"},
    "duplicate": {"is_duplicate": True, "board_count": 2, "round_count": 2},
    "any_plan": {},
}
_ALWAYS = ["/api/v1/tournaments/day/standings/", "/api/v1/tournaments/day/matches/"]
_IN_TURN = [
    *(
        f"/api/v1/tournaments/day/{path}"
        for path in ("", "entries/", "rounds/", "bracket/", "announcements/")
    ),
    *(f"/t/day/{path}" for path in ("", "rounds/", "bracket/", "cross-table/", "entries/1/", "about/")),
]
# A clock's time left, and the token against forgery.
_PASSING = re.compile(
    r'"seconds_left": ?\d+|data-(now|version)="\d+"|data-countdown="\d+"[^<]*|\b[A-Za-z0-9]{64}\b'
)


def seen_by_the_public(client, paths):
    replies = [client.get(path) for path in paths]
    return [line for reply in replies for line in _PASSING.sub("", reply.text).splitlines()]


def stored_rows(tournament):
    return {
        model: read_rows(rows_of([tournament.pk], model), columns_of(model))
        for model in recorded_models().values()
    }


def check_revisions(tournament, seen):
    """The API promises that a round's revision changes whenever its pairings do."""
    for round in tournament.rounds.all():
        draw = list(round.pairings.values_list("pk", "table", "first", "second", "is_void"))
        assert seen.setdefault((round.pk, round.revision), draw) == draw


def some_result(tournament, chance):
    if tournament.is_duplicate:
        return Result(boards=tuple(chance.choices([-3, -1, 2, 3], k=2)))
    return random_result(chance)


def mishap(tournament, chance):
    everyone = list(tournament.entries.all())
    one, other = chance.sample(everyone, 2)
    round = tournament.rounds.last()
    played = list(published_pairings(tournament).exclude(result=None))
    in_force = list(penalties_of(tournament))
    new = entries.NewEntry(["某"] * tournament.players_per_entry, club=one.club)
    some = {"by": SYSTEM, "reason": "记错"}
    choices = [
        lambda: attendance.withdraw(one, by=SYSTEM),
        lambda: attendance.bring_back(one, by=SYSTEM),
        lambda: attendance.disqualify(one, **some),
        lambda: attendance.check_in_all(tournament, by=SYSTEM),
        lambda: attendance.sit_out(one, chance.randint(1, 3), by=SYSTEM),
        lambda: entries.add_entries(tournament, [new, new], by=SYSTEM),
        lambda: entries.delete_entry(one, by=SYSTEM),
        lambda: entries.update_entry(one, by=SYSTEM, name="梅花队", number=chance.randint(1, 30)),
        lambda: entries.set_seeds(tournament, chance.sample(everyone, 3), by=SYSTEM),
        lambda: lineups.substitute(one.members[0], "替补", by=SYSTEM),
        lambda: lineups.set_lineup(one, one.members[::-1], by=SYSTEM),
        lambda: update_tournament(
            tournament, by=SYSTEM, name=f"第{chance.randrange(99)}届", date="2031-05-01"
        ),
        lambda: update_tournament(tournament, by=SYSTEM, scoring={"bye_is_win": chance.random() < 0.5}),
        lambda: announcements.announce(tournament, "午饭十二点", by=SYSTEM),
        lambda: penalties.penalise(one, match_points=1, **some),
    ]
    if in_force:
        choices += [lambda: penalties.lift_penalty(in_force[0], **some)] * 3
    if round:
        choices += [
            lambda: swaps.swap_entries(round, one, other, by=SYSTEM, allow_repeats=True),
            lambda: draws.redraw_round(round, by=SYSTEM, new_lots=True),
            lambda: draws.discard_round(round, by=SYSTEM),
            lambda: late_tables.seat_sides(round, one, other, by=SYSTEM, allow_repeats=True),
            lambda: chance.choice([clock.pause_round, clock.resume_round])(round, by=SYSTEM),
            lambda: clock.add_time(round, 5, by=SYSTEM),
            lambda: rounds.end_stage(tournament, by=SYSTEM),
        ]
    if played:
        table = chance.choice(played)
        again = some | {"replaces": table.result_id, "confirm_voids": True}
        choices += [
            lambda: results.correct_result(table, some_result(tournament, chance), **again),
            lambda: clear_result(table, **again),
        ] * 2
    chance.choice(choices)()


def swap_in_play(tournament, chance):
    two = chance.sample(list(tournament.entries.all()), 2)
    reseating.swap_in_play(current_round(tournament), *two, by=SYSTEM, allow_repeats=True, confirm_voids=True)


def move_table(tournament, chance):
    pairing = chance.choice(list(current_round(tournament).pairings.all()))
    reseating.move_table(pairing, chance.randint(1, 5), by=SYSTEM, exchange=True)


def draw_early(tournament, chance):
    tables = open_tables(current_round(tournament))
    so_far = {each.pk: Result(levels=tuple(chance.choices("2345", k=2))) for each in tables}
    draws.draw_round(tournament, by=SYSTEM, so_far=so_far, allow_repeats=True)


def move_on(tournament, chance):
    todo = next_step(tournament)
    match todo.step:
        case Step.REDRAW:
            chance.choice([draws.redraw_round, draws.keep_draw])(todo.round, by=SYSTEM)
        case Step.PUBLISH | Step.START:
            rounds.start_round(todo.round, by=SYSTEM)
        case Step.RESULTS:
            for pairing in open_tables(current_round(tournament))[: chance.choice([1, 9, 9])]:
                results.record_result(pairing, some_result(tournament, chance), by=SYSTEM)
        case Step.DECIDE_TIE:
            results.decide_tie(level_meetings(todo.round)[0], chance.randrange(2), by=SYSTEM)
        case Step.CLOSE:
            rounds.close_round(todo.round, by=SYSTEM)
        case Step.FINISH:
            rounds.finish_tournament(tournament, by=SYSTEM)
        case _ if tournament.status == "finished":
            cancelling.cancel_tournament(tournament, by=SYSTEM)
        case _:
            draw_anyhow(tournament)


@pytest.mark.slow
@pytest.mark.parametrize("day", range(_DAYS))
@pytest.mark.parametrize("system", _SYSTEMS)
def test_each_undo_shows_what_was_there_before_the_step(club, client, system, day):
    reset_rate_limits()
    chance = random.Random(f"{system} {day}")
    settings = _SYSTEMS[system] or {"plan": random_plan(chance, 8)}
    count = 8 if system in ("individual", "any_plan") else 4 if system == "club_match" else 5
    tournament = make_tournament(club, count, slug="day", **settings)
    if system == "club_match":
        for entry in tournament.entries.all():
            entries.update_entry(entry, by=SYSTEM, club="甲乙"[entry.number % 2])
    paths, earlier, versions = cycle(chance.sample(_IN_TURN, len(_IN_TURN))), [], []
    # Cards that are kept from step to step must equal those written afresh.
    screens, draws_seen = Follower(tournament), {}
    mendings = chance.sample([swap_in_play, move_table, draw_early], 3)

    def go_back():
        latest, asked, seen, rows = earlier.pop()
        while latest_step(tournament) != latest:
            undo(tournament, by=SYSTEM)
        tournament.refresh_from_db()
        versions.append(tournament.version)
        screens.load()
        assert stored_rows(tournament) == rows
        assert seen_by_the_public(client, asked) == seen

    while len(earlier) < 12 and not tournament.is_cancelled:
        asked = [*_ALWAYS, next(paths)]
        latest = latest_step(tournament)
        earlier.append((latest, asked, seen_by_the_public(client, asked), stored_rows(tournament)))
        # Among the mishaps these would hardly ever come up while a round is in play.
        is_in_play = tournament.rounds.filter(status="started", completed_at=None).exists()
        due = [mendings.pop()] * 3 if mendings and is_in_play and chance.random() < 0.7 else []
        for take_step in [*due, *chance.choices([mishap, move_on], [2, 3], k=50)]:
            with suppress(Refused):
                take_step(tournament, chance)
            tournament.refresh_from_db()
            if latest_step(tournament) != latest:
                break
        screens.load()
        check_revisions(tournament, draws_seen)
        if chance.random() < 0.1:
            go_back()
    assert list(all_discrepancies()) == []
    while earlier:
        go_back()

    undo(tournament, by=SYSTEM, back_to=decisions_of(tournament).last().pk)
    with refused("nothing_to_undo"):
        undo(tournament, by=SYSTEM)
    assert not Player.objects.exists()
    assert versions == sorted(set(versions))
    assert Tournament.objects.get().status == "upcoming"
    assert all(line.text for line in describe(tournament, decisions_of(tournament)))
    assert list(all_discrepancies()) == []
    connection.check_constraints()
