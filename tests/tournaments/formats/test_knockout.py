import random
from collections import Counter

import pytest

from tournaments.formats.brackets import Section, Seeded, double_knockout, single_knockout
from tournaments.formats.errors import DrawError
from tournaments.formats.knockout import Knockout, Status

SIZES = range(2, 34)


def knockout(bracket, winners):
    return Knockout(bracket, range(1, bracket.size + 1), winners)


def play_out(bracket, choose, winners=()):
    winners = dict(winners)
    while not (state := knockout(bracket, winners)).finished:
        winners |= {match.node.id: choose(match.entries) for match in state.playable()}
    return state, winners


def ranks(state):
    return {placing.entry: placing.rank for placing in state.placings()}


def decided(state):
    return [match for match in state.matches.values() if match.status == Status.DECIDED]


@pytest.mark.parametrize("size", SIZES)
def test_single_knockout_when_the_seeds_hold(size):
    bracket = single_knockout(size, third_place=True)
    state, winners = play_out(bracket, min)
    assert len(winners) == size - 1 + (size >= 4)
    assert ranks(state) == {
        s: s if s <= 4 else 2 ** ((s - 1).bit_length() - 1) + 1 for s in range(1, size + 1)
    }
    first_round = {entry for match in decided(state) if match.node.round == 1 for entry in match.entries}
    byes = 2 ** (size - 1).bit_length() - size
    assert first_round == set(range(byes + 1, size + 1))


@pytest.mark.parametrize("size", SIZES)
def test_double_knockout_takes_two_losses(size):
    bracket = double_knockout(size)
    rng = random.Random(size)
    for choose in (min, max, rng.choice, rng.choice):
        state, _ = play_out(bracket, choose)
        champion, *others = state.placings()
        losses = Counter(match.loser for match in decided(state))
        assert losses[champion.entry] <= 1
        assert [losses[placing.entry] for placing in others] == [2] * (size - 1)
        last_round = {entry: match.node.round for match in decided(state) for entry in match.entries}
        for placing in others[1:]:
            assert placing.rank == 1 + sum(when > last_round[placing.entry] for when in last_round.values())


@pytest.mark.parametrize("size", SIZES)
def test_the_graph_can_be_drawn_and_scheduled(size):
    for bracket in (single_knockout(size), single_knockout(size, third_place=True), double_knockout(size)):
        rounds = {node.id: node.round for node in bracket.nodes}
        sources = [source for node in bracket.nodes for source in node.sources]
        assert len(set(sources)) == len(sources)
        assert sorted(s.seed for s in sources if isinstance(s, Seeded)) == list(range(1, size + 1))
        assert set(rounds.values()) == set(range(1, bracket.nodes[-1].round + 1))
        for node in bracket.nodes:
            assert all(isinstance(s, Seeded) or rounds[s.node] < node.round for s in node.sources)


def test_the_grand_final_is_played_again_only_after_a_first_loss():
    bracket = double_knockout(2)
    assert knockout(bracket, {"main-1-1": 1, "grand_final-1-1": 1}).finished
    upset = {"main-1-1": 1, "grand_final-1-1": 2}
    assert [match.node.section for match in knockout(bracket, upset).playable()] == [Section.RESET]


@pytest.mark.parametrize("size", [8, 16, 32])
def test_those_who_drop_first_do_not_meet_the_entry_that_they_beat(size):
    state, _ = play_out(double_knockout(size), random.Random(size).choice)
    early = [frozenset(match.entries) for match in decided(state) if match.node.round <= 3]
    assert len(set(early)) == len(early)


def test_a_correction_voids_only_what_followed_from_it():
    state, _ = play_out(single_knockout(8, third_place=True), min)
    assert [match.node.id for match in state.voided_by("main-1-1", 8)] == [
        "main-2-1",
        "third_place-1-1",
        "main-3-1",
    ]
    assert state.voided_by("main-1-1", 1) == []
    state = knockout(single_knockout(4), {"main-1-1": 1, "main-1-2": 2})
    assert [match.status for match in state.voided_by("main-1-2", 3)] == [Status.PLAYABLE]


@pytest.mark.parametrize("size", SIZES)
def test_any_bracket_ends_after_absences_and_a_correction(size):
    rng = random.Random(size)

    def choose(entries):
        return None if rng.random() < 0.15 else rng.choice(entries)

    for bracket in (single_knockout(size, third_place=True), double_knockout(size)):
        state, winners = play_out(bracket, choose)
        changed = rng.choice(decided(state))
        winner = changed.loser or changed.entries[0]
        voided = {match.node.id for match in state.voided_by(changed.node.id, winner)}
        kept = {name: entry for name, entry in winners.items() if name not in voided}
        after, _ = play_out(bracket, choose, kept | {changed.node.id: winner})
        assert all(after.matches[name].entries == state.matches[name].entries for name in kept)
        assert sorted(ranks(after)) == list(range(1, size + 1))
        assert not any(placing.still_in for placing in after.placings())


def test_a_line_that_both_sides_left_empty_is_skipped():
    bracket = single_knockout(4)
    top, bottom = knockout(bracket, {}).playable()
    assert ranks(knockout(bracket, {top.node.id: 4, bottom.node.id: None})) == {4: 1, 1: 2, 2: 3, 3: 3}


def test_nobody_is_first_when_both_finalists_stay_away():
    state = knockout(single_knockout(4), {"main-1-1": 1, "main-1-2": 2, "main-2-1": None})
    assert ranks(state) == {1: 2, 2: 2, 3: 3, 4: 3}


def test_placings_while_the_bracket_is_open():
    state = knockout(single_knockout(4), {"main-1-1": 4})
    assert [(p.rank, p.entry, p.still_in) for p in state.placings()] == [
        (1, 4, True),
        (2, 2, True),
        (2, 3, True),
        (4, 1, False),
    ]


@pytest.mark.parametrize(
    ("winners", "text"),
    [
        ({"main-1-1": 2}, "not_in_match"),
        ({"main-2-1": 1}, "match_not_playable"),
        ({"x": 1}, "unknown_match match=x"),
    ],
)
def test_winners_that_do_not_fit(winners, text):
    with pytest.raises(DrawError, match=text):
        knockout(single_knockout(4), winners)
