import re
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.support.ladder import STRANGER, play
from tests.support.people import member
from tests.support.tournaments import make_tournament, play_round, start_next_round
from tournaments.ladder._chart import rating_chart
from tournaments.ladder.seeding import propose_seeds
from tournaments.ladder.selectors import ladder_of


def pages(club, person):
    return [
        reverse("ladder:club", args=[club.slug]),
        reverse("ladder:player", args=[club.slug, person.public_id]),
    ]


def seeds(tournament):
    return list(tournament.entries.values_list("seed", flat=True))


def test_masked_and_anonymised_names_hold(client, club, players):
    play(club, players)
    ladder, player = pages(club, players[0])
    assert "林北" in client.get(ladder).text
    players[1].is_masked = True
    players[1].save()
    client.force_login(players[2])
    client.post(reverse("accounts:anonymise"))
    for path in (ladder, player):
        text = client.get(path).text
        assert ("林**" in text, "林北" in text, "何西" in text) == (True, False, False)
    assert "林**" not in client.get(ladder, {"q": "林北"}).text
    assert [row.person for row in client.get(ladder, {"q": "陈"}).context["page"]] == [players[0]]


def test_what_does_not_exist_is_a_404(client, club, players):
    play(club, players)
    for path in pages(club, players[0]):
        assert client.get(path, {"season": "s999"}).status_code == 404
        assert client.get(path, {"page": "x", "season": ""}).status_code == 200
    assert client.get(reverse("ladder:player", args=[club.slug, uuid4()])).status_code == 404


@pytest.mark.slow
def test_queries_do_not_grow_with_players_or_tournaments(client, club, players, organiser):
    client.force_login(organiser)

    def counts(entries):
        played = [
            make_tournament(club, entries, people=players, format="individual") for _ in range(entries // 4)
        ]
        for tournament in played:
            play_round(tournament)
        coming = make_tournament(club, entries, people=players)
        found = []
        for path in [*pages(club, players[0]) * 2, reverse("ladder:seed", args=[coming.slug])]:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            found.append(len(queries))
        return found

    assert counts(4) == counts(12)


@pytest.mark.parametrize("ratings", [[1500], [1549, 1451], list(range(1500, 2400, 3))])
def test_the_chart_stays_in_its_frame(ratings):
    chart = rating_chart(ratings)
    points = [tuple(map(float, point.split(","))) for point in chart.line.split()]
    assert len(points) == len(ratings) + 1
    assert all(44 <= x <= 348 and 12 <= y <= 172 for x, y in points)
    assert 2 <= len(chart.grid) <= 6


def test_an_organiser_adds_changes_and_deletes_a_season(client, club, organiser, referee):
    path = reverse("ladder:seasons", args=[club.slug])
    spring = {"name": "春季", "first_day": "2026-01-01", "last_day": "2026-03-31"}
    client.force_login(referee)
    assert client.post(path, spring).status_code == 403
    client.force_login(organiser)
    assert "cannot end before" in client.post(path, spring | {"last_day": "2025-01-01"}).text
    client.post(path, spring)
    assert "Another season has this name" in client.post(path, spring).text
    path = reverse("ladder:season", args=[club.slug, club.seasons.get().pk])
    assert 'value="2026-03-31"' in client.get(path).text
    client.post(path, spring | {"last_day": "2026-04-30"})
    assert club.seasons.get().last_day.month == 4
    client.post(path, {"delete": ""})
    assert not club.seasons.exists()


@pytest.mark.parametrize(
    ("settings", "field", "expected"),
    [
        ({}, "cd..ab", [(3, 1549), (2, 1500), (1, 1451)]),
        ({}, "c.a.", [(2, 1524), (1, 1476)]),
        ({"format": "individual"}, "c.a", [(3, 1549), (2, 1500), (1, 1451)]),
        ({"format": "team"}, "cd......ab..", [(3, 1524), (2, 1500), (1, 1476)]),
    ],
)
@pytest.mark.slow
def test_the_unrated_are_seeded_in_the_middle(club, players, settings, field, expected):
    play(club, players)
    people = [dict(zip("abcd", players, strict=True)).get(letter, "新人") for letter in field]
    tournament = make_tournament(club, len(expected), people=people, **settings)
    rows = propose_seeds(tournament, ladder_of(club, STRANGER)).rows
    assert [(row.entry.number, row.rating) for row in rows] == expected


@pytest.mark.slow
def test_only_the_previewed_seeds_are_set_and_only_before_play(client, club, players, organiser):
    play(club, players)
    tournament = make_tournament(club, 3, people=players[::-1])
    path = reverse("ladder:seed", args=[tournament.slug])

    def preview():
        return {"order": re.search(r'name="order" value="(\w+)"', client.get(path).text)[1]}

    client.force_login(member(club, "nobody"))
    assert client.post(path).status_code == 403
    client.force_login(organiser)
    outdated = preview()
    play(club, players[::-1])
    assert "just changed this" in client.post(path, outdated, follow=True).text
    assert seeds(tournament) == [None] * 3
    client.post(path, current := preview())
    assert seeds(tournament) == [1, 3, 2]
    start_next_round(tournament)
    assert "Play has begun" in str(list(client.post(path, current, follow=True).context["messages"])[-1])
