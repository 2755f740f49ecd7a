import pickle
import random
from collections import Counter
from decimal import Decimal
from itertools import combinations

import networkx
import pytest

from tournaments.formats.draws import Entrant
from tournaments.formats.errors import DrawError, NoPairingError
from tournaments.formats.plan import Apart, Draw, FirstRound
from tournaments.formats.presets import HUNDRED_POINTS, STANDARD
from tournaments.formats.results import LEVELS, Fixture, Outcome, Result
from tournaments.formats.standings import standings
from tournaments.formats.swiss import draw_swiss


def field(count, clubs="", scores=()):
    return [
        Entrant(i + 1, Decimal(scores[i] if scores else 0), clubs[i].strip() if clubs else "")
        for i in range(count)
    ]


def met(*pairs):
    return [Fixture(1, (pair[:1], pair[1:])) for pair in pairs]


def tables(draw):
    return [pairing.sides[0] + pairing.sides[1] for pairing in draw]


def reasons(pairing):
    return [reason.to_json() for reason in pairing.reasons]


def cheapest(entries, cost):
    graph = networkx.Graph()
    graph.add_weighted_edges_from((a, b, cost(a, b)) for a, b in combinations(entries, 2))
    return sum(cost(*pair) for pair in networkx.min_weight_matching(graph))


def in_order_of_importance(*terms):
    return sum(int(term) << 40 * place for place, term in enumerate(reversed(terms)))


def test_round_one_is_strong_against_weak():
    draw = draw_swiss(field(7))
    assert tables(draw) == [(1, 6), (2, 5), (3, 4), (7,)]
    assert reasons(draw[0]) == [{"code": "seeded", "first": 1, "second": 6}]


def test_a_drawn_round_follows_its_seed():
    draws = [draw_swiss(field(13), seed=seed, first_round=FirstRound.DRAWN) for seed in (1, 1, 2)]
    assert draws[0] == draws[1] != draws[2]
    assert pickle.loads(pickle.dumps(draws[0])) == draws[0]


def test_clubs_are_kept_apart_only_when_asked_and_as_far_as_scores_allow():
    assert tables(draw_swiss(field(4, "A  A"))) == [(1, 4), (2, 3)]
    draw = draw_swiss(field(4, "A  A"), apart=Apart.PREFER)
    assert tables(draw) == [(1, 3), (2, 4)]
    assert reasons(draw[0])[1] == {"code": "avoided_club", "entry": 1, "other": 4}
    draw = draw_swiss(field(4, "AA  ", [2, 2, 0, 0]), met((1, 3), (2, 4)), apart=Apart.PREFER)
    assert tables(draw) == [(1, 2), (3, 4)]
    assert reasons(draw[0])[-1] == {"code": "same_club"}


def test_a_pairing_says_which_rematch_it_avoids():
    draw = draw_swiss(field(4, scores=[10, 10, "7.50", 0]), met((1, 2)))
    assert reasons(draw[0]) == [
        {"code": "near_score", "first": "10", "second": "7.5"},
        {"code": "ranks", "first": 1, "second": 3},
        {"code": "avoided_rematch", "entry": 1, "other": 2},
    ]


def test_the_bye_passes_over_an_entry_that_the_rest_need():
    draw = draw_swiss(field(3), met((1, 2), (3, 9)))
    assert tables(draw) == [(1, 3), (2,)]
    assert reasons(draw[1]) == [{"code": "bye_lowest", "rank": 2}, {"code": "bye_passed_over", "count": 1}]


@pytest.mark.parametrize("absence", [[], [Fixture(1, ((5,), ()), (Result(Outcome.SAT_OUT),))]])
def test_missing_a_round_earns_no_bye(absence):
    assert tables(draw_swiss(field(5), met((1, 4), (2, 3)) + absence))[-1] == (4,)


def test_the_organiser_decides_about_a_rematch():
    history = met((1, 2), (1, 3), (1, 4))
    with pytest.raises(NoPairingError) as refusal:
        draw_swiss(field(4), history)
    assert pickle.loads(pickle.dumps(refusal.value)).values == {"repeats": 1}
    draw = draw_swiss(field(4), history, allow_rematches=True)
    assert reasons(draw[0])[-1] == {"code": "rematch", "round": 1}


@pytest.mark.parametrize(
    ("entrants", "text"), [(field(1), "too_few_entries needed=2"), (field(2) * 2, "repeated_entry")]
)
def test_an_unusable_field(entrants, text):
    with pytest.raises(DrawError, match=text):
        draw_swiss(entrants)


@pytest.mark.parametrize("seed", range(40))
def test_round_one_costs_what_networkx_finds_on_the_full_graph(seed):
    rng = random.Random(seed)
    count = 2 * rng.randint(1, 12)
    clubs = rng.choices(rng.choice(["AB", "AAAB", "AB  ", "ABCDEFGH"]), k=count)
    clubs = sorted(clubs) if seed % 4 == 0 else clubs

    def cost(a, b):
        same_half = (a <= count // 2) == (b <= count // 2)
        return in_order_of_importance(
            clubs[a - 1] == clubs[b - 1] != " ", same_half, (count + 1 - a - b) ** 2
        )

    draw = tables(draw_swiss(field(count, clubs), apart=Apart.PREFER))
    assert len(draw) == count // 2
    assert sum(cost(*pair) for pair in draw) == cheapest(range(1, count + 1), cost)


def check_round(entrants, fixtures, draw):
    """Holds a draw against networkx on the full graph."""
    by_id = {entrant.id: entrant for entrant in entrants}
    games = [fixture for fixture in fixtures if fixture.sides[1]]
    meetings = Counter(frozenset(game.sides[0] + game.sides[1]) for game in games)
    playing = [entry for entry in by_id if (entry,) not in draw]
    assert sorted(entry for table in draw for entry in table) == sorted(by_id)
    assert len(playing) == len(by_id) // 2 * 2

    def rematches(a, b):
        return meetings[frozenset((a, b))]

    def cost(a, b):
        gap = (by_id[a].score - by_id[b].score) * 2
        clash = by_id[a].club == by_id[b].club != ""
        return in_order_of_importance(
            rematches(a, b), gap**2, clash, (playing.index(a) - playing.index(b)) ** 2
        )

    pairs = [table for table in draw if len(table) == 2]
    assert sum(cost(*pair) for pair in pairs) == cheapest(playing, cost)
    if len(by_id) % 2:
        rounds = len({fixture.round for fixture in fixtures})
        byes = Counter(fixture.sides[0][0] for fixture in fixtures if not fixture.sides[1])
        there = Counter(entry for fixture in fixtures for side in fixture.sides for entry in side)
        due = sorted(by_id, key=lambda e: (byes[e], there[e] < rounds, -list(by_id).index(e)))
        ours = sum(rematches(*pair) for pair in pairs)
        position = due.index(draw[-1][0])
        for index, entry in enumerate(due if ours else due[:position]):
            fewest = cheapest(set(by_id) - {entry}, rematches)
            assert fewest > ours if index < position else fewest >= ours


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(48))
def test_whole_events_with_entries_that_come_and_go(seed):
    rng = random.Random(seed)
    scheme = HUNDRED_POINTS if seed % 5 == 0 else STANDARD
    size = rng.randint(4, 9) if seed % 3 else rng.randint(16, 32)
    names = rng.choice([[""], "AB", "AAAB", "ABCDEFGHIJ"])
    clubs = [rng.choice(names) for _ in range(size)]
    fixtures = []
    for number in range(1, 8 if seed % 3 else 5):
        rows = standings(scheme, range(size), fixtures)
        away = rng.sample(range(size), rng.randint(0, 2))
        entrants = [Entrant(row.entry, row.score, clubs[row.entry]) for row in rows if row.entry not in away]
        draw = draw_swiss(entrants, fixtures, apart=Apart.PREFER, allow_rematches=True)
        if fixtures:
            check_round(entrants, fixtures, tables(draw))
        if any(reason.code == "rematch" for pairing in draw for reason in pairing.reasons):
            with pytest.raises(NoPairingError):
                draw_swiss(entrants, fixtures, apart=Apart.PREFER)
        else:
            assert draw_swiss(entrants, fixtures, apart=Apart.PREFER) == draw
            assert not {frozenset(p.sides) for p in draw if p.sides[1]} & {
                frozenset(f.sides) for f in fixtures
            }
        for pairing in draw:
            result = Result(levels=tuple(rng.choices(LEVELS[:4], k=2)), last_hand_winner=0)
            fixtures.append(
                Fixture(number, pairing.sides, (result if pairing.sides[1] else Result(Outcome.BYE),))
            )


@pytest.mark.parametrize("blocked", [5, 18, 22])
def test_a_leader_who_has_met_everyone_near_reaches_as_far_as_it_must(blocked):
    history = met(*[(1, other) for other in range(2, blocked + 2)])
    assert tables(draw_swiss(field(24), history))[0] == (1, blocked + 2)


def play_swiss(size, rounds, seed, clubs=None, **options):
    """Each round's tables, with random results."""
    rng, fixtures = random.Random(seed), []
    for number in range(1, rounds + 1):
        rows = standings(STANDARD, range(size), fixtures)
        entrants = [Entrant(row.entry, row.score, clubs[row.entry] if clubs else "") for row in rows]
        draw = draw_swiss(entrants, fixtures, seed=seed, later_rounds=rounds - number, **options)
        for pairing in draw:
            result = (
                Result(levels=tuple(rng.sample(LEVELS[:6], 2))) if pairing.sides[1] else Result(Outcome.BYE)
            )
            fixtures.append(Fixture(number, pairing.sides, (result,)))
        yield tables(draw)


@pytest.mark.parametrize("draw", [Draw.SCORE, Draw.LOT, Draw.LOT_WITHIN_SCORE])
@pytest.mark.parametrize(("size", "rounds"), [(6, 4), (6, 5), (7, 7), (8, 7), (10, 9)])
@pytest.mark.slow
def test_looking_ahead_leaves_no_rematch_and_no_second_bye(size, rounds, draw):
    for seed in range(8):
        played = [frozenset(table) for round in play_swiss(size, rounds, seed, draw=draw) for table in round]
        assert len(set(played)) == len(played) == rounds * (size + size % 2) // 2


@pytest.mark.parametrize("seed", range(8))
def test_looking_ahead_keeps_offices_apart_to_the_last_round_that_they_can_be(seed):
    clubs = "AABBCCDD"
    rounds = play_swiss(8, 6, seed, clubs, draw=Draw.LOT, apart=Apart.STRICT)
    played = {frozenset(table) for round in rounds for table in round}
    assert played == {frozenset((a, b)) for a, b in combinations(range(8), 2) if clubs[a] != clubs[b]}


def test_clubs_that_cannot_be_kept_strictly_apart_are_refused():
    with pytest.raises(NoPairingError, match="no_pairing_apart"):
        draw_swiss(field(4, "AAAB"), apart=Apart.STRICT)


@pytest.mark.parametrize("apart", [Apart.PREFER, Apart.STRICT])
@pytest.mark.parametrize(
    "clubs", [["A", "B", "C"] * 68, ["A"] * 102 + ["B"] * 102], ids=["mixed", "in blocks"]
)
def test_large_clubs_are_kept_apart_however_far_their_opponents_are(clubs, apart):
    entrants, fixtures = field(len(clubs), clubs), []
    for _ in range(2):
        draw = tables(draw_swiss(entrants, fixtures, apart=apart))
        assert len(draw) == 102
        assert all(clubs[a - 1] != clubs[b - 1] for a, b in draw)
        fixtures += met(*draw)
    assert len({frozenset(fixture.sides) for fixture in fixtures}) == 204
