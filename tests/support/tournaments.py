"""Tournaments at any point of their day, made through the real services."""

from contextlib import contextmanager
from itertools import count

import pytest

from accounts.actors import SYSTEM
from core.errors import Refused
from tournaments.formats.results import Result
from tournaments.formats.scheme import Basis
from tournaments.selectors.pairings import pairings_of
from tournaments.selectors.standings import standings_of
from tournaments.services.draws import draw_round
from tournaments.services.entries import NewEntry, add_entries
from tournaments.services.people import Bot
from tournaments.services.results import record_result
from tournaments.services.rounds import close_round, start_round
from tournaments.services.tournaments import create_tournament

_SURNAMES = "赵钱孙李周吴郑王冯陈褚卫蒋沈韩杨朱秦尤许何吕施张孔曹严华金魏陶姜"
_GIVEN_NAMES = ["建国", "秀英", "志强", "桂兰", "卫东", "淑珍", "明", "玉梅", "海涛", "丽", "永康"]
_CLUBS = ["宿城区", "宿豫区", "沭阳县", "泗阳县", "泗洪县"]


def make_tournament(club, entries=8, *, people=(), bots=False, **settings):
    """A tournament, in person and Swiss unless `settings` say otherwise, with entries numbered from 1.

    `people` take the first places in order; the rest are new people, or with `bots` basic bots.
    """
    defaults = {"name": "迎春杯掼蛋赛", "admits_bots": bots, "seed": 1}
    tournament = create_tournament(club, by=SYSTEM, **defaults | settings)
    given, numbers = iter(people), count()

    def player():
        n = next(numbers)
        new = _SURNAMES[n % len(_SURNAMES)] + _GIVEN_NAMES[n % len(_GIVEN_NAMES)]
        return next(given, Bot() if bots else new)

    size = tournament.players_per_entry
    new = [NewEntry([player() for _ in range(size)], club=_CLUBS[n % len(_CLUBS)]) for n in range(entries)]
    add_entries(tournament, new, by=SYSTEM)
    tournament.refresh_from_db()
    return tournament


def start_next_round(tournament):
    """Draws and starts a round, and returns it."""
    round = start_round(draw_round(tournament, by=SYSTEM), by=SYSTEM)
    tournament.refresh_from_db()
    return round


def open_tables(round):
    """The round's pairings that have no result yet."""
    return [pairing for pairing in pairings_of(round) if pairing.result is None]


def win_for(side, tournament=None):
    """K against 8, or where hand points decide 11 against 2."""
    step = -1 if side else 1
    if tournament and tournament.scheme.basis == Basis.HAND_POINTS:
        return Result(hand_points=(11, 2)[::step])
    return Result(levels=("K", "8")[::step])


def enter_results(round):
    """Gives every open table to the side with the lower entry number."""
    for pairing in open_tables(round):
        side = int(pairing.second.number < pairing.first.number)
        record_result(pairing, win_for(side, round.tournament), by=SYSTEM)


def play_round(tournament):
    """Draws, starts, fills in and closes a round, and returns it."""
    round = start_next_round(tournament)
    enter_results(round)
    round = close_round(round, by=SYSTEM)
    tournament.refresh_from_db()
    return round


def play_to_the_end(tournament):
    while tournament.status != "finished":
        play_round(tournament)
    return tournament


def entry_numbered(tournament, number):
    return tournament.entries.get(number=number)


def meetings(round):
    """The round's pairings as sets of entry numbers; a bye or a rest has one."""
    return [{entry.number for side in pairing.sides for entry in side} for pairing in pairings_of(round)]


def table_of(round, number):
    """The pairing of the entry with that number: its first, in a team event."""
    return pairings_of(round)[next(index for index, met in enumerate(meetings(round)) if number in met)]


def row_of(tournament, number):
    return next(row for row in standings_of(tournament).rows if row.entry.number == number)


@contextmanager
def refused(code):
    with pytest.raises(Refused) as caught:
        yield caught
    assert caught.value.code == code, caught.value
