from datetime import date
from random import Random

import pytest
from openskill.models import BradleyTerryFull

from accounts.actors import SYSTEM
from accounts.models import Club
from core.caching import clear_versioned_caches
from tests.support.ladder import STRANGER, play, ratings, seat
from tests.support.people import member
from tests.support.tournaments import make_tournament, play_round, refused, win_for
from tournaments.formats.results import Outcome, Result
from tournaments.ladder import _steps
from tournaments.ladder._ratings import RatedMatch, rate, ratings_after
from tournaments.ladder.seasons import save_season
from tournaments.ladder.selectors import ladder_of, ladder_version, record_of
from tournaments.models import Pairing
from tournaments.services.changes import touch
from tournaments.services.lineups import substitute
from tournaments.services.people import Bot
from tournaments.services.results import correct_result, record_result
from tournaments.services.tournaments import update_tournament
from tournaments.services.warming import warm_caches

DRAW = Result(levels=("9", "9"))
# East first in a double down; North first in one; West first and East third.
THREE_HANDS = Result(levels=("7", "5"), hands=((0, 2), (1, 3), (2, 1, 0, 3)))


@pytest.mark.slow
def test_ratings_are_openskills_as_partners_change(club, players):
    a, b, c, d = players
    model = BradleyTerryFull()
    skills = {person: model.rating() for person in players}
    for people in ([a, b, c, d], [a, c, b, d], [d, a, b, c]):
        play(club, people)
        won, lost = model.rate([[skills[p] for p in people[:2]], [skills[p] for p in people[2:]]])
        skills = dict(zip(people, won + lost, strict=True))
    assert ratings(club) == {person: round(1500 + (skill.mu - 25) * 25) for person, skill in skills.items()}
    top = ladder_of(club, STRANGER).rows[0]
    assert (top.person, top.rank, top.wins, top.losses, top.is_provisional) == (a, 1, 3, 0, True)


@pytest.mark.slow
def test_a_draw_costs_the_favourites_and_rewards_the_others(club, players):
    play(club, players, DRAW)
    assert [(row.rank, row.rating, row.draws) for row in ladder_of(club, STRANGER).rows] == [(1, 1500, 1)] * 4
    play(club, players)
    before = ratings(club)
    play(club, players, DRAW)
    after = ratings(club)
    assert 1500 < after[players[0]] < before[players[0]]
    assert 1500 > after[players[2]] > before[players[2]]


def test_a_correction_flows_through_later_tournaments(club, players):
    a, b, c, d = players
    first = play(club, players)
    play(club, [a, c, b, d])
    before, version = ratings(club), ladder_version(club, STRANGER)
    correct_result(first, win_for(1), replaces=first.result_id, reason="记反了", by=SYSTEM)
    assert ratings(club) == {a: before[c], b: before[d], c: before[a], d: before[b]} != before
    assert ladder_version(club, STRANGER) != version


def test_tournaments_count_in_order_of_date(club, players):
    play(club, players, date=date(2026, 5, 1))
    play(club, players, win_for(1), date=date(2026, 4, 1))
    matches = record_of(club, players[0].public_id, STRANGER).matches
    assert [(match.verdict, match.score) for match in matches] == [("loss", ("8", "K")), ("win", ("K", "8"))]
    assert 1500 + sum(match.change for match in matches) == matches[-1].rating == ratings(club)[players[0]]


def test_reusing_steps_equals_starting_again():
    chance = Random(1)

    def tournament():
        people = (tuple(chance.sample(range(12), 4)) for _ in range(5))
        return tuple(RatedMatch(1, four, chance.choice([0, 1, None]), ("", "")) for four in people)

    history = [tournament() for _ in range(6)]
    steps = rate(history)
    for index in (5, 2, 0):
        history[index] = tournament()
        earlier, steps = steps, rate(history, steps)
        assert steps == rate(history)
        assert [new is old for new, old in zip(steps, earlier, strict=True)] == [n < index for n in range(6)]
    assert ratings_after(rate(history[:3], steps)) == ratings_after(rate(history[:3]))


@pytest.mark.slow
def test_forfeits_bots_voided_matches_and_other_clubs_are_not_rated(club, players):
    play(club, players, Result(Outcome.FORFEIT, winner=0))
    play(club, players, Result(Outcome.BOTH_ABSENT))
    play(club, [*players[:3], Bot()], admits_bots=True)
    play(Club.objects.create(slug="other", name="别处"), players)
    voided = play(club, players)
    assert len(ratings(club)) == 4
    Pairing.objects.filter(pk=voided.pk).update(is_void=True)
    touch(voided.round.tournament_id)
    assert ratings(club) == {}


@pytest.mark.parametrize(
    ("entries", "settings", "rated"),
    [(3, {}, 4), (9, {"format": "individual"}, 8), (2, {"format": "team"}, 8)],
)
@pytest.mark.slow
def test_each_table_is_rated_and_a_bye_is_not(club, entries, settings, rated):
    play_round(make_tournament(club, entries, **settings))
    assert sorted(ratings(club).values()) == [1451] * (rated // 2) + [1549] * (rated // 2)


def test_a_substitute_is_rated_but_not_credited_with_hands_from_before(club, players):
    pairing, reserve = seat(club, players), member(club, "reserve")
    substitute(pairing.seating[0], reserve, by=SYSTEM)
    record_result(pairing, THREE_HANDS, by=SYSTEM)
    assert ratings(club).keys() == {reserve, *players[1:]}
    assert record_of(club, reserve.public_id, STRANGER).hands.first_share is None
    assert record_of(club, players[1].public_id, STRANGER).hands.known == 3
    assert record_of(club, players[0].public_id, STRANGER).ladder_row is None


def test_a_match_that_a_bot_began_is_not_rated(club, players):
    pairing = seat(club, [*players[:3], Bot()], admits_bots=True)
    substitute(substitute(pairing.seating[3], "过客", by=SYSTEM), players[3], by=SYSTEM)
    record_result(pairing, win_for(0), by=SYSTEM)
    assert ratings(club) == {}


@pytest.mark.slow
def test_a_record_has_partners_and_shares(club, players):
    a, b, c, d = players
    play(club, players, THREE_HANDS)
    play(club, [a, c, b, d], DRAW)
    play(club, players, win_for(1))
    record = record_of(club, a.public_id, STRANGER)
    assert [(t.person, t.wins, t.draws, t.losses) for t in record.partners] == [(b, 1, 0, 1), (c, 0, 1, 0)]
    assert set(record.matches[0].opponents) == {c, d}
    hands = [record_of(club, person.public_id, STRANGER).hands for person in players]
    assert [(h.known, h.firsts, h.double_downs) for h in hands] == [(3, 1, 1)] * 3 + [(3, 0, 1)]


@pytest.mark.parametrize("visibility", ["private", "unlisted"])
@pytest.mark.slow
def test_only_members_see_any_trace_of_a_hidden_tournament(club, players, visibility):
    play(club, players, date=date(2026, 1, 1))
    before = record_of(club, players[0].public_id, STRANGER), ladder_version(club, STRANGER)
    secret = member(club, "secret")
    play(club, [*players[:3], secret], visibility=visibility, date=date(2025, 1, 1))
    inside = ladder_of(club, players[0])
    assert (len(inside.rows), len(inside.seasons), inside.is_members_only) == (5, 2, True)
    outsider = member(Club.objects.create(slug="other", name="别处"), "outsider")
    for visitor in (STRANGER, outsider):
        assert (record_of(club, players[0].public_id, visitor), ladder_version(club, visitor)) == before
        assert record_of(club, secret.public_id, visitor) is None


def test_hiding_a_tournament_takes_it_off_the_public_ladder(club, players):
    tournament = play(club, players).round.tournament
    assert ratings(club)
    update_tournament(tournament, by=SYSTEM, visibility="private")
    assert ratings(club) == {}


def test_seasons_start_level_and_named_ones_replace_their_years(club, players, organiser):
    play(club, players, date=date(2025, 12, 31))
    play(club, players, win_for(1), date=date(2026, 3, 31))
    assert [ratings(club, season=year)[players[0]] for year in ("2025", "2026")] == [1549, 1451]
    version = ladder_version(club, STRANGER)
    save_season(club, name="春季", first_day=date(2026, 1, 1), last_day=date(2026, 3, 31), by=organiser)
    spring, year = ladder_of(club, STRANGER).seasons
    assert (spring.name, year.name, ratings(club, season=spring.key)[players[0]]) == ("春季", "2025", 1451)
    assert ladder_version(club, STRANGER) != version
    with refused("unknown_season"):
        ladder_of(club, STRANGER, "2026")


def test_the_score_is_in_hand_points_where_those_decide(club, players):
    result = Result(levels=("2", "2"), hands=THREE_HANDS.hands)
    play(club, players, result, scoring={"basis": "hand_points", "hand_values": [3, 2, 1]})
    (match,) = record_of(club, players[2].public_id, STRANGER).matches
    assert (match.verdict, match.score) == ("loss", ("3", "5"))


@pytest.fixture
def tournaments_read(monkeypatch):
    """Has every ladder stored, however small, and lists the tournaments whose matches are read."""
    read, matches_in = [], _steps.matches_in
    monkeypatch.setattr(_steps, "_MOST_UNSTORED", 0)
    monkeypatch.setattr(_steps, "matches_in", lambda versions: read.extend(versions) or matches_in(versions))
    return read


def test_after_a_restart_only_the_tournaments_that_changed_are_read(club, players, tournaments_read):
    play(club, players)
    last = play(club, players)
    warm_caches()
    correct_result(last, win_for(1), replaces=last.result_id, reason="swapped", by=SYSTEM)
    clear_versioned_caches()
    tournaments_read.clear()

    after_restart = ratings(club)

    assert tournaments_read == [last.round.tournament_id]
    both = [
        (
            RatedMatch(
                1, tuple(p.pk for p in players[:1] + players[2:3] + players[1:2] + players[3:]), n, ("", "")
            ),
        )
        for n in (0, 1)
    ]
    assert after_restart == {p: ratings_after(rate(both))[p.pk].rating for p in players}


@pytest.mark.parametrize("kept", [0, 10, -5])
@pytest.mark.slow
def test_a_damaged_file_of_the_cache_is_passed_over(club, players, tournaments_read, settings, kept):
    play(club, players)
    warm_caches()
    before = ratings(club)
    for file in (settings.DATA_DIR / "cache").iterdir():
        file.write_bytes(file.read_bytes()[:kept])
    clear_versioned_caches()
    tournaments_read.clear()
    assert ratings(club) == before
    assert len(tournaments_read) == 1


def test_nothing_is_rated_ahead_while_a_round_is_in_play(club, players, tournaments_read):
    play(club, players)
    playing = seat(club, players)
    warm_caches()
    assert not tournaments_read
    record_result(playing, win_for(0), by=SYSTEM)
    warm_caches()
    assert len(set(tournaments_read)) == 2
