import io
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from openpyxl import load_workbook

from accounts.actors import SYSTEM
from accounts.models import AuditRecord, PersonalLink
from tests.support.tournaments import (
    enter_results,
    make_tournament,
    play_round,
    play_to_the_end,
    start_next_round,
)
from tournaments.formats.presets import PRESETS
from tournaments.models import Format
from tournaments.services.attendance import disqualify
from tournaments.services.changes import touch
from tournaments.services.draws import draw_round

OPEN = ["projector", "picture", "pairings", "names", "standings", "cross_table", "bracket", "prizes"]
OFFICIAL = ["index", "slips", "table_cards", "certificates", "workbook", "personal_cards"]


@pytest.fixture
def get(client):
    def get(name, tournament, **query):
        return client.get(reverse(f"wall:{name}", args=[tournament.slug]), query, HTTP_ACCEPT_LANGUAGE="en")

    return get


@pytest.fixture
def as_organiser(client, organiser):
    client.force_login(organiser, backend="django.contrib.auth.backends.ModelBackend")


def texts(listing):
    return [[cell.text for cell in row] for row in listing.rows]


@pytest.mark.slow
@pytest.mark.parametrize("format", Format.values)
def test_every_page_opens_before_during_and_after_each_format(club, as_organiser, get, format):
    entries = 3 if format in ("round_robin", "double_knockout", "team") else 5
    tournament = make_tournament(club, entries, format=format, round_count=2, third_place=True)
    for advance in (lambda _: None, play_round, play_to_the_end):
        advance(tournament)
        assert {name: get(name, tournament).status_code for name in OPEN + OFFICIAL} == dict.fromkeys(
            OPEN + OFFICIAL, 200
        )
    assert "Final standings" in get("standings", tournament).text


@pytest.mark.slow
def test_no_page_asks_more_queries_for_more_entries(club, as_organiser, get, client):
    def counts(entries):
        tournament = make_tournament(
            club, entries, format="swiss_knockout", round_count=1, knockout_size=entries
        )
        play_round(tournament)
        start_next_round(tournament)
        requests = {name: lambda name=name: get(name, tournament) for name in OPEN + OFFICIAL}
        requests["cards"] = lambda: client.post(reverse("wall:personal_cards", args=[tournament.slug]))
        found = {}
        for name, request in requests.items():
            with CaptureQueriesContext(connection) as queries:
                assert request().status_code == 200
            found[name] = len(queries)
        return found

    assert counts(4) == counts(20)


def test_links_and_files_are_for_officials(club, client, get, players, referee):
    tournament = make_tournament(club, 2, people=players)
    addresses = [reverse(f"wall:{name}", args=[tournament.slug]) for name in OFFICIAL]
    addresses.insert(0, reverse("wall:export", args=[tournament.slug, "entries", "csv"]))
    assert {client.get(address).status_code for address in addresses} == {302}
    client.force_login(players[0], backend="django.contrib.auth.backends.ModelBackend")
    assert {client.get(address).status_code for address in addresses} == {403}
    client.force_login(referee, backend="django.contrib.auth.backends.ModelBackend")
    assert {client.get(address).status_code for address in addresses[:-1]} == {200}
    assert client.post(addresses[-1]).status_code == 403


def test_a_private_tournament_shows_a_stranger_nothing(club, get):
    tournament = make_tournament(club, 2, visibility="private")
    assert {get(name, tournament).status_code for name in OPEN} == {302}


def test_only_officials_see_a_draft(club, client, get, referee):
    tournament = make_tournament(club, 4)
    draw_round(tournament, by=SYSTEM)
    for name in ("pairings", "names"):
        assert "赵建国" not in get(name, tournament).text
        assert get(name, tournament, round=1).status_code == 404
    client.force_login(referee, backend="django.contrib.auth.backends.ModelBackend")
    assert "Draft: may still change" in get("pairings", tournament).text
    assert [slide.kind for slide in get("projector", tournament, show="tables").context["slides"]] == ["code"]


def test_the_public_gets_masked_names_and_no_tokens(club, get, players):
    players[0].is_masked = True
    players[0].save()
    tournament = make_tournament(club, 2, people=players, format="knockout")
    token = play_round(tournament).pairings.get().token
    for name in OPEN:
        page = get(name, tournament).text.replace(r"\u9648", "陈").replace(r"\u4e1c", "东")
        assert ("陈**" in page, "陈东" in page, token in page) == (True, False, False), name


def test_a_name_is_never_markup(club, as_organiser, get):
    tournament = make_tournament(club, 2, people=["<i>x</i>"], format="knockout", name="<i>x</i>")
    play_round(tournament)
    assert [name for name in [*OPEN, "slips", "certificates"] if "<i>x" in get(name, tournament).text] == []


def test_by_name_lists_everyone_once_with_their_place(club, get):
    tournament = make_tournament(club, 3, format="team")
    start_next_round(tournament)
    (listing,) = get("names", tournament).context["lists"]
    assert len({row[0] for row in texts(listing)}) == len(listing.rows) == 12
    assert ["赵建国", "1", "East-West", "1", "钱秀英", "宿城区"] in texts(listing)
    assert [row[2] for row in texts(listing)].count("Bye") == 4


def test_personal_cards_are_shown_and_audited_only_on_a_post(club, client, as_organiser, get, referee):
    tournament = make_tournament(club, 2, people=[referee])
    issued = AuditRecord.objects.filter(action=AuditRecord.Action.LINK_ISSUED)
    assert get("personal_cards", tournament).status_code == 200
    assert not issued.exists()
    response = client.post(reverse("wall:personal_cards", args=[tournament.slug]))
    assert issued.count() == 3
    assert all(link.code in response.text for link in PersonalLink.objects.all())
    assert response.context["left_out"] == [referee]
    assert "no-store" in response["Cache-Control"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scheme", "format", "present", "absent"),
    [
        ("standard", "swiss", "Circle the final level", "was won by"),
        ("standard", "knockout", "Who won the extra hand?", "the last hand"),
        ("hundred_points", "swiss", "Who won the last hand?", "extra hand"),
        ("five_hands", "swiss", "Hand 5", "Circle the final level"),
    ],
)
def test_a_slip_asks_what_the_scheme_needs(club, as_organiser, get, scheme, format, present, absent):
    tournament = make_tournament(club, 4, format=format, scoring=PRESETS[scheme].to_json())
    start_next_round(tournament)
    filled, blank = get("slips", tournament).text, get("slips", tournament, blank="").text
    assert (filled.count(present), blank.count(present), absent in filled) == (2, 3, False)
    assert (filled.count('class="qr"'), blank.count('class="qr"'), "赵建国" in blank) == (2, 0, False)


@pytest.mark.slow
def test_prizes_follow_the_bands_and_pass_over_the_disqualified(club, as_organiser, get):
    awards = [{"name": "一等奖", "places": 1}, {"name": "二等奖", "places": 2}]
    tournament = make_tournament(club, 4, format="round_robin", awards=awards)
    for _ in range(2):
        play_round(tournament)
    disqualify(tournament.entries.get(number=1), by=SYSTEM, reason="作弊")
    play_to_the_end(tournament)
    winners, clubs = get("prizes", tournament).context["lists"]
    assert [row[:3] for row in texts(winners)] == [
        ["一等奖", "1", "2"],
        ["二等奖", "2", "3"],
        ["二等奖", "3", "4"],
    ]
    assert [row[1:3] for row in texts(clubs)] == [["宿豫区", "9"], ["沭阳县", "7"], ["泗阳县", "6"]]
    assert len(get("certificates", tournament, each_player="on").context["certificates"]) == 6


@pytest.mark.slow
@pytest.mark.parametrize("format", ["knockout", "double_knockout"])
def test_the_sheets_of_a_large_bracket_hold_every_match(club, get, format):
    tournament = make_tournament(club, 37, format=format, third_place=True)
    start_next_round(tournament)
    for name, most in (("bracket", 8), ("projector", 4)):
        page = get(name, tournament).text
        numbers = {int(number) for number in re.findall(r">Match (\d+)", page)}
        assert numbers == set(range(1, 38 if format == "knockout" else 74))
        heights = [int(height) for height in re.findall(r'class="bracket" viewBox="0 0 \d+ (\d+)', page)]
        assert max(heights) <= most * 88


def test_an_unusable_choice_is_explained(club, as_organiser, get):
    tournament = make_tournament(club, 6)
    response = get("table_cards", tournament, tables="many")
    assert "Enter a whole number" in response.text
    assert list(response.context["tables"]) == [1, 2, 3]
    assert get("pairings", tournament, round="x").status_code == 404


def test_the_workbook_has_a_sheet_for_each_list(club, as_organiser, get):
    workbook = load_workbook(io.BytesIO(get("workbook", make_tournament(club, 2)).content))
    assert workbook.sheetnames == ["Entries", "Pairings and results", "Standings", "Cross-table"]


def test_the_projector_says_when_a_round_has_all_its_results(client, club):
    tournament = make_tournament(club, 4)
    enter_results(start_next_round(tournament))
    assert (
        "Round 1 · All results are in" in client.get(reverse("wall:projector", args=[tournament.slug])).text
    )


def test_the_prize_list_has_club_totals_only_if_there_are_clubs(client, club):
    tournament = play_to_the_end(make_tournament(club, 2))
    prizes = reverse("wall:prizes", args=[tournament.slug])
    assert "earns its club" in client.get(prizes).text
    tournament.entries.update(club="")
    touch(tournament.pk)
    assert "earns its club" not in client.get(prizes).text
