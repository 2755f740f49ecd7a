import pytest
from django.urls import reverse

from accounts.actors import SYSTEM
from games.replay.proof import check_record
from games.services import control
from tests.support.tables import RULING
from tests.support.tournaments import open_tables, start_next_round
from tournaments.duplicate.diagrams import diagram_of
from tournaments.duplicate.divergence import Divergence, divergence_of
from tournaments.formats.results import Result
from tournaments.services.results import record_result

pytestmark = pytest.mark.django_db


def post(client, pairing, *boards, **fields):
    address = reverse("duplicate:row", args=[pairing.round.tournament.slug, pairing.pk])
    response = client.post(address, {f"board_{n}": text for n, text in enumerate(boards, 1)} | fields)
    pairing.refresh_from_db()
    return response


@pytest.mark.slow
def test_the_grid_takes_slips_forfeits_and_corrections(duplicate, client, referee):
    one, other = open_tables(start_next_round(duplicate()))
    client.force_login(referee)
    refusal = post(client, one, "3", "4")
    assert one.result is None
    assert 'value="4"' in refusal.text
    assert list(refusal.context["row"].form.errors) == ["board_2"]
    post(client, one, "＋３", "－２")
    first = one.result_id
    for fields in ({}, {"replaces": first}, {"replaces": first + 99, "reason": "写反了"}):
        assert 'role="alert"' in post(client, one, "1", "0", **fields).text
    post(client, one, "1", "0", replaces=first, reason="写反了")
    assert [record.unsealed.boards for record in one.results.order_by("pk")] == [(3, -2), (1, None)]
    post(client, other, "2", "", ending="second_left")
    assert (other.result.outcome, other.result.winner, other.result.boards) == ("forfeit", 0, "2")


def test_an_official_who_plays_sees_no_slip_until_their_own_is_in(duplicate, client, organiser):
    tournament = duplicate(6, people=[organiser])
    own, finished, waiting = open_tables(start_next_round(tournament))
    record_result(finished, Result(boards=(-2, -2)), by=SYSTEM)
    client.force_login(organiser)
    grid = reverse("duplicate:results", args=[tournament.slug])
    assert "−2" not in client.get(grid, {"edit": finished.pk}).text
    post(client, waiting, "1", "1")
    post(client, own, "1", "1")
    assert (waiting.result, own.result.boards) == (None, "1 1")
    assert "−2" in client.get(grid).text


@pytest.mark.slow
def test_the_comparison_takes_no_more_queries_for_more_tables(
    duplicate, client, django_assert_max_num_queries
):
    tournament = duplicate(40)
    round = start_next_round(tournament)
    for pairing in open_tables(round):
        record_result(pairing, Result(boards=(3 if pairing.table == 1 else 1, -1)), by=SYSTEM)
    with django_assert_max_num_queries(18):
        assert "38 : 0" in client.get(reverse("duplicate:boards", args=[tournament.slug])).text
    with django_assert_max_num_queries(18):
        assert "3 : 1" in client.get(reverse("public:pairings", args=[tournament.slug])).text


def test_replays_and_records_give_points_where_there_are_no_levels(duplicate, client):
    tables = open_tables(start_next_round(duplicate(is_online=True, bots=True, board_count=1)))
    for pairing in tables:
        control.award_hand(pairing.match, 1, 1, RULING)
    key = tables[0].match.key
    page = client.get(reverse("replay:match", args=[key])).text
    assert ("3 pts" in page, "0 : 3" in page, "2 : 2" in page) == (True, True, False)
    steps = client.get(reverse("replay:hand_data", args=[key, 1])).json()["steps"]
    assert [step["changes"]["points"] for step in steps if "points" in step["changes"]] == [[0, 0], [0, 3]]
    assert check_record(client.get(reverse("replay:record", args=[key])).content).points == (0, 3)


def test_a_diagram_has_both_packs(duplicate):
    tournament = duplicate(rules_options={"fixed_level": "T"})
    start_next_round(tournament)
    diagram = diagram_of(tournament.boards.last())
    counts = [len(held.jokers) + sum(len(ranks) for _sign, ranks in held.suits) for held in diagram.holdings]
    assert (diagram.level, counts) == ("10", [27] * 4)


def test_tables_part_at_the_first_move_that_differs_and_stands():
    def play(*cards, taken_back=False):
        return {"type": "CardsPlayed", "seat": 0, "cards": cards, "taken_back": taken_back}

    dealt, away = {"type": "HandDealt"}, {"type": "Disconnected"}
    one = [dealt, play("S3", "H3"), play("S9")]
    other = [dealt, play("SK", taken_back=True), away, play("H3", "S3"), play("SA")]
    assert divergence_of(one, other) == Divergence(1, (2, 4), differs=True)
    assert divergence_of(one, one) == Divergence(2, (2, 2), differs=False)
    assert divergence_of(one, [dealt, away]) == Divergence(0, (1, 1), differs=True)
