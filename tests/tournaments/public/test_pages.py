import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.actors import SYSTEM
from accounts.people import update_profile
from tests.support.tournaments import (
    make_tournament,
    open_tables,
    play_round,
    play_to_the_end,
    start_next_round,
    win_for,
)
from tournaments.formats.results import Result
from tournaments.models import Format
from tournaments.selectors.brackets import bracket_of
from tournaments.selectors.standings import ranks_by_round
from tournaments.services.draws import draw_round
from tournaments.services.entries import NewEntry, add_entry
from tournaments.services.results import record_result
from tournaments.services.rounds import publish_round
from tournaments.services.tournaments import update_tournament
from tournaments.ui.drawings.bracket import bracket_drawings
from tournaments.ui.drawings.chart import rank_charts

PAGES = ("tournament", "pairings", "bracket", "cross_table", "chart", "about")


def addresses(tournament):
    pages = [reverse(f"public:{name}", args=[tournament.slug]) for name in PAGES]
    return [*pages, reverse("public:entry", args=[tournament.slug, 1])]


def read(client, address, **headers):
    response = client.get(address, headers=headers)
    assert response.status_code == 200, address
    return response.text


def ranked(html):
    return [int(pk) for pk in re.findall(r'<tr data-entry="(\d+)"', html)]


def queries(client, address):
    with CaptureQueriesContext(connection) as captured:
        read(client, address)
    return len(captured)


@pytest.mark.slow
@pytest.mark.parametrize("format", Format.values)
def test_every_page_of_every_format_before_during_and_after(client, club, players, format):
    tournament = make_tournament(club, 5, people=players, format=format, round_count=2, third_place=True)
    client.force_login(players[0], "django.contrib.auth.backends.ModelBackend")
    for advance in (lambda _: None, play_round, play_to_the_end):
        advance(tournament)
        for address in [*addresses(tournament), "/"]:
            assert tournament.name in read(client, address)
    assert "陈东" in read(client, reverse("public:chart", args=[tournament.slug]))


def test_standings_follow_each_result_and_can_look_back(client, club):
    tournament = make_tournament(club, 4, round_count=3)
    address = tournament.get_absolute_url()
    play_round(tournament)
    after_one = ranked(read(client, address))
    for pairing in open_tables(start_next_round(tournament)):
        loser = int(after_one.index(pairing.second_id) > after_one.index(pairing.first_id))
        record_result(pairing, Result(levels=("A", "2")[:: -1 if loser else 1]), by=SYSTEM)
    assert ranked(read(client, address))[0] == after_one[1]
    assert ranked(read(client, f"{address}?after=1")) == after_one
    assert ranked(read(client, f"{address}?after=²"))[0] == after_one[1]


def test_a_tied_row_names_its_tie_break(client, club):
    tournament = make_tournament(club, 4)
    first, second = open_tables(start_next_round(tournament))
    record_result(first, Result(levels=("K", "8")), by=SYSTEM)
    assert "Tie-break" not in read(client, tournament.get_absolute_url()).split("data-findable")[1]
    record_result(second, Result(levels=("9", "8")), by=SYSTEM)
    assert read(client, tournament.get_absolute_url()).count("Tie-break: Level points") == 4


def test_a_draft_shows_nowhere_until_published(client, club, players):
    tournament = make_tournament(club, 4, people=players)
    round = draw_round(tournament, by=SYSTEM)
    address = reverse("public:round", args=[tournament.slug, 1])
    client.force_login(players[0], "django.contrib.auth.backends.ModelBackend")
    assert "陈东 / 林北" not in client.get(address, follow=True).text
    assert all("Round 1" not in read(client, each) for each in [*addresses(tournament), "/"])
    publish_round(round, by=SYSTEM)
    html = read(client, address)
    assert "陈东 / 林北" in html
    assert all(pairing.token not in html for pairing in round.pairings.all())


@pytest.mark.slow
@pytest.mark.parametrize("format", ["swiss_knockout", "team"])
def test_a_masked_name_leaves_even_cached_pages(client, club, players, format):
    tournament = play_to_the_end(make_tournament(club, 4, people=players, format=format, round_count=1))
    assert "陈东" in "".join(read(client, each) for each in addresses(tournament))
    update_profile(players[0], name="陈东", is_masked=True)
    pages = [read(client, each) for each in addresses(tournament)]
    assert "陈**" in pages[0]
    assert not any("陈东" in html for html in pages)


@pytest.mark.slow
def test_names_stay_text(client, club):
    tournament = make_tournament(club, 3, format="knockout")
    add_entry(tournament, NewEntry(["<i>甲", "乙"], name="<b>&队", club="<u>"), by=SYSTEM)
    play_to_the_end(tournament)
    pages = "".join(read(client, each) for each in addresses(tournament))
    assert "&lt;b&gt;&amp;队" in pages
    assert not re.search("<b>&|<i>|<u>", pages)


@pytest.mark.slow
def test_private_and_unlisted_tournaments(client, club, players):
    private = make_tournament(club, 2, name="内部赛", visibility="private")
    unlisted = make_tournament(club, 2, name="邀请赛", visibility="unlisted")
    public = make_tournament(club, 2, name="公开赛")
    assert re.findall("内部赛|邀请赛|公开赛", read(client, "/")) == ["公开赛"]
    assert {client.get(each).status_code for each in addresses(private)} == {302}
    assert all("noindex" in client.get(each)["X-Robots-Tag"] for each in addresses(unlisted))
    assert "X-Robots-Tag" not in client.get(public.get_absolute_url())
    client.force_login(players[0], "django.contrib.auth.backends.ModelBackend")
    assert "内部赛" in read(client, private.get_absolute_url())


@pytest.mark.slow
def test_queries_do_not_grow_with_the_entries(client, club, players):
    counts = []
    for size, player in zip((5, 21), players, strict=False):
        client.force_login(player, "django.contrib.auth.backends.ModelBackend")
        settings = {"format": "swiss_knockout", "round_count": 2, "knockout_size": size - 1}
        tournament = make_tournament(club, size, people=[player], **settings)
        for _ in range(3):
            play_round(tournament)
        counts.append([queries(client, each) for each in ["/", *addresses(tournament)]])
    assert all(large <= small for small, large in zip(*counts, strict=True)), counts


def test_the_board_is_cached_for_each_language(client, club):
    tournament = make_tournament(club)
    play_round(tournament)
    address = tournament.get_absolute_url()
    assert queries(client, address) > queries(client, address) == 1
    assert "级差分" in read(client, address, accept_language="zh-CN")
    assert "级差分" not in read(client, address)


def test_links_to_tables_follow_the_organisers_settings(client, club):
    tournament = make_tournament(club, 2, bots=True, is_online=True)
    (pairing,) = open_tables(start_next_round(tournament))
    address = reverse("public:pairings", args=[tournament.slug])
    assert pairing.match.get_absolute_url() in read(client, address)
    update_tournament(tournament, by=SYSTEM, spectators="forbidden")
    assert pairing.match.key not in read(client, address)
    record_result(pairing, win_for(0), by=SYSTEM, reason="paper")
    html = read(client, address)
    assert "K : 8" in html
    assert pairing.match.key not in html


@pytest.mark.slow
@pytest.mark.parametrize("format", ["knockout", "double_knockout"])
@pytest.mark.parametrize("size", [2, 3, 5, 8, 13])
def test_a_brackets_boxes_never_overlap(club, format, size):
    tournament = make_tournament(club, size, format=format, third_place=True)
    start_next_round(tournament)
    bracket = bracket_of(tournament)
    drawings = bracket_drawings(bracket, str)
    assert sum(len(drawing.boxes) for drawing in drawings) == len(bracket.matches)
    for drawing in drawings:
        for index, box in enumerate(drawing.boxes):
            assert 0 <= box.x <= drawing.width - 210
            assert 18 <= box.y <= drawing.height - 56
            assert all(
                abs(box.x - other.x) > 210 or abs(box.y - other.y) > 74 for other in drawing.boxes[:index]
            )


@pytest.mark.slow
def test_the_chart_has_each_rank_and_a_row_for_each_name(club):
    tournament = make_tournament(club, 9, scoring={"tie_breaks": ["match_points", "shared"]})
    play_round(tournament)
    play_round(tournament)
    (chart,) = rank_charts(tournament, str)
    ranks = ranks_by_round(tournament)
    assert len({line.label_y for line in chart.lines}) == 9
    for line in chart.lines:
        assert [dot.rank for dot in line.dots] == [ranks[1][line.entry.pk], ranks[2][line.entry.pk]]


@pytest.mark.slow
@pytest.mark.parametrize("visibility", ["unlisted", "private"])
def test_every_download_on_offer_works(client, club, players, visibility):
    tournament = make_tournament(club, 2, visibility=visibility)
    play_round(tournament)
    if visibility == "private":
        client.force_login(players[0], "django.contrib.auth.backends.ModelBackend")
    links = re.findall(r'class="button small" href="([^"]+)"', read(client, tournament.get_absolute_url()))
    assert [client.get(link).status_code for link in links] == [200] * 3
