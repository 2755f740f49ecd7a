"""Seeded walks over every command, ruling and wait. The fixture audits each match afterwards."""

import random

import pytest

from games.engine.errors import Refusal
from games.flow import events as e
from games.flow import rulings, seating, timers, views
from games.flow.pending import TableRefusal
from games.flow.state import bot_player

WALKS = 40
STEPS = 120


def any_match(rehearse, pick):
    casual = pick.random() < 0.3
    return rehearse(
        ["a", *(pick.choice([name, name, bot_player("basic")]) for name in "bcd")],
        start=pick.random() < 0.6,
        seed=pick.getrandbits(32),
        options=pick.choice(
            [
                {},
                {"starting_levels": ["K", "K"]},
                {"starting_levels": ["A", "A"], "ace_attempts": 1},
                {"fixed_level": "2", "tribute": False},
            ]
        ),
        casual=casual,
        max_hands=pick.choice([1, 2, 4]),
        time_limit=pick.choice([None, 60, 600]),
        play_off_tie=not casual and pick.random() < 0.5,
    )


def steps(match, pick):
    """Each thing that can happen now, with its weight."""
    table, pending = match.table, match.pending
    seat, on = pick.randrange(4), pick.random() < 0.5
    deal = pick.randint(1, max(table.deal, 1))
    number = pick.choice(table.hand_log)[0] if table.hand_log else 0
    newcomer = pick.choice([f"p{table.seq}", bot_player("basic")])
    yield 6, lambda: match.wait(pick.choice([0.001, 1, 9, 25, 70, 400]) / 4)
    yield 1.5, lambda: match.rule(rulings.void_hand, deal)
    yield 2, lambda: match.rule(rulings.award_hand, deal, seat % 2)
    yield 1, lambda: match.rule(rulings.rewind, number)
    yield 1, lambda: match.rule(rulings.pause, pick.choice(["referee", "call", "round"]))
    yield 4, lambda: match.rule(rulings.resume)
    yield 0.5, lambda: match.rule(rulings.add_time, 60)
    yield 1, lambda: match.rule(rulings.settle_leave, granted=on)
    yield 0.5, lambda: match.rule(seating.substitute, seat, newcomer)
    yield 0.05, lambda: match.rule(rulings.set_result, ("5", "3"), 0)
    yield 0.05, lambda: match.rule(rulings.forfeit, pick.choice([(0,), (1,), (0, 1)]))
    yield 0.05, lambda: rulings.cancel(pending)
    if not table.is_over and not table.pause:
        yield 0.5, lambda: pending.add(e.OutageCredited(pick.randint(0, 9000), 15_000))
    if table.settings.casual:
        yield 1, lambda: seating.sit(pending, seat, newcomer)
    if table.awaited:
        yield 4, match.move
    if table.seats[seat].is_person:
        yield 4, lambda: match.ready(seat)
        yield 2, lambda: match.connect(seat)
        yield 2, lambda: match.drop(seat)
        yield 1, lambda: match.send(seat, "entropy", entropy="x")
        yield 1, lambda: match.send(seat, "autopilot", on=on)
        yield 1, lambda: match.send(seat, "request_leave", on=on)
        yield 1, lambda: match.send(seat, "answer_leave", agree=on)
        yield 0.3, lambda: match.send(seat, "concede", on=on)
        yield 0.3, lambda: match.send(seat, "leave")


def take_a_step(match, pick):
    pending = match.pending
    table, stored = pending.state, len(pending.records)
    weights, actions = zip(*steps(match, pick), strict=True)
    try:
        pick.choices(actions, weights)[0]()
    except (Refusal, TableRefusal):
        pending.state = table
        del pending.records[stored:]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(WALKS))
def test_whatever_happens_a_match_goes_on_and_passes_the_audit(rehearse, seed):
    pick = random.Random(seed)
    match = any_match(rehearse, pick)
    for _ in range(STEPS):
        take_a_step(match, pick)
        table = match.table
        views.table_view(table)
        views.hand_view(table)
        if table.status == "playing" and not table.pause:
            assert timers.next_deadline(table) is not None
        if table.in_hand:
            assert table.awaited
            assert table.score.winner is None
