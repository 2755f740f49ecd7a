import html

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.actors import SYSTEM
from tests.support.tournaments import enter_results, make_tournament, open_tables, start_next_round, win_for
from tournaments.formats.results import Result
from tournaments.models import Pairing
from tournaments.referee.services.calls import withdraw
from tournaments.scorekeeping.selectors import (
    confirmed_on_one_phone,
    sheet_of,
    sheets_of,
    slip_path,
    table_card_path,
)
from tournaments.scorekeeping.services import add_hand
from tournaments.services.announcements import announce
from tournaments.services.draws import draw_round
from tournaments.services.results import record_result
from tournaments.services.rounds import close_round, publish_round


class Phone:
    """A browser that has scanned the table's code. It sends the revision of the page it last saw."""

    def __init__(self, pairing, user=None, address="127.0.0.1"):
        self.pairing, self.client = pairing, Client(REMOTE_ADDR=address)
        if user:
            self.client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        self.look()

    def look(self):
        self.revision = sheet_of(self.pairing).revision
        return html.unescape(self.client.get(slip_path(self.pairing)).text)

    def send(self, step, **data):
        address = reverse("scorekeeping:step", args=[self.pairing.token, step])
        return self.client.post(address, {"revision": self.revision, **data})

    def tap(self, step, **data):
        response = self.send(step, **data)
        return html.unescape(response.text) if response.status_code == 200 else self.look()

    def play(self, orders):
        return [self.tap("hand", order=order) for order in orders.split()][-1]


def first_table(club, **settings):
    return open_tables(start_next_round(make_tournament(club, 2, **settings)))[0]


def result_of(pairing):
    record = Pairing.objects.get(pk=pairing.pk).result
    return record and record.value


def levels(pairing):
    return sheets_of(pairing.round)[pairing.pk].levels


@pytest.fixture
def pairing(club, players):
    return first_table(club, people=players)


@pytest.fixture
def submitter(pairing):
    phone = Phone(pairing)
    phone.play("0123")
    phone.tap("submit", side=0)
    return phone


@pytest.mark.slow
@pytest.mark.parametrize(
    ("preset", "orders", "expected"),
    [
        ("suqian", "0123 0123 0123 0123", ("K", "2")),
        ("national", "0123 0123 0123 0123", ("10", "2")),
        ("suqian", "13 13 0123 0123 0123 0123", ("K", "5")),
    ],
)
def test_levels_follow_the_tournaments_rules(club, preset, orders, expected):
    pairing = first_table(club, rules_preset=preset)
    Phone(pairing).play(orders)
    assert levels(pairing) == expected


def test_the_page_says_whose_hand_it_is_and_who_owes_tribute(pairing):
    east, north, west, south = pairing.seating
    phone = Phone(pairing)
    page = phone.play("0132")
    assert "Hand 2, at level 3" in page
    assert "East-West's hand" in page
    assert f"{west} pays tribute to {east}." in page
    assert f"{east} and {west} pay tribute: the higher card to {south}, the lower to {north}." in phone.play(
        "31"
    )


@pytest.mark.slow
def test_only_the_other_sides_confirmation_makes_it_count(pairing, submitter):
    assert result_of(pairing) is None
    assert sheets_of(pairing.round)[pairing.pk].is_awaiting
    public = reverse("public:pairings", args=[pairing.round.tournament.slug])
    assert "4 : 2" not in Client().get(public).text
    assert "The other side has to confirm" in submitter.tap("confirm")
    Phone(pairing, pairing.seating[2].user).tap("confirm")
    assert result_of(pairing) is None
    other = Phone(pairing)
    other.send("confirm")
    assert "notice warning" not in other.tap("confirm")
    assert result_of(pairing) == Result(levels=("4", "2"), hands=((0, 1, 2, 3),))
    assert [record.source for record in pairing.results.all()] == ["table"]
    assert "4 : 2" in Client().get(public).text


@pytest.mark.slow
def test_a_player_of_the_other_side_may_sign_in_on_the_same_phone(pairing, submitter):
    submitter.client.force_login(pairing.seating[1].user, "django.contrib.auth.backends.ModelBackend")
    submitter.tap("confirm")
    assert result_of(pairing).levels == ("4", "2")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("address", "is_signed_in", "neighbours", "is_doubtful"),
    [
        ("10.0.0.1", False, "10.0.0.9", True),
        ("10.0.0.2", False, "10.0.0.9", False),
        ("10.0.0.1", True, "10.0.0.9", False),
        ("10.0.0.1", False, "10.0.0.1", False),
    ],
    ids=["second browser", "second phone", "an opponent signed in", "a hall behind one router"],
)
def test_officials_see_a_confirmation_from_the_submitters_own_phone(
    club, organiser, client, address, is_signed_in, neighbours, is_doubtful
):
    round = start_next_round(make_tournament(club, 4))
    table, other = open_tables(round)
    Phone(other, address=neighbours).tap("final", first="K", second="8", side=0)
    Phone(table, address="10.0.0.1").tap("final", first="K", second="8", side=0)
    Phone(table, table.seating[1].user if is_signed_in else None, address).tap("confirm")
    assert result_of(table) == win_for(0)
    assert confirmed_on_one_phone(round) == ({table.pk} if is_doubtful else set())
    client.force_login(organiser, "django.contrib.auth.backends.ModelBackend")
    slug = round.tournament.slug
    assert ("on the same phone" in client.get(reverse("console:dashboard", args=[slug])).text) == is_doubtful
    assert (
        "two browsers" in client.get(reverse("console:result", args=[slug, table.pk])).text
    ) == is_doubtful


def test_the_latest_announcement_reaches_the_table(pairing):
    announce(pairing.round.tournament, "12点开饭", by=SYSTEM)
    assert "12点开饭" in Phone(pairing).look()


def test_a_player_cannot_submit_for_the_opponents(pairing):
    phone = Phone(pairing, pairing.seating[0].user)
    phone.play("02")
    assert "only for your own side" in phone.tap("submit", side=1)


@pytest.mark.slow
def test_double_taps_and_stale_pages_do_no_harm(pairing):
    one, two, three = Phone(pairing), Phone(pairing), Phone(pairing)
    one.send("hand", order="02")
    assert "just been changed" not in one.tap("hand", order="02") + two.tap("hand", order="02")
    assert "just been changed" in three.tap("hand", order="13")
    one.play("02")
    one.send("undo")
    one.tap("undo")
    two.tap("undo")
    assert sheet_of(pairing).hands == "02"


@pytest.mark.slow
def test_a_confirmation_is_for_the_result_that_was_on_the_screen(pairing, submitter):
    other = Phone(pairing)
    assert "Only the side that submitted" in other.tap("take-back")
    submitter.tap("take-back")
    submitter.play("02")
    submitter.tap("submit", side=0)
    assert "just been changed" in other.tap("confirm")
    assert result_of(pairing) is None


@pytest.mark.slow
def test_a_disagreement_goes_to_the_referee_and_nothing_counts(pairing, submitter, referee):
    other = Phone(pairing)
    other.send("dispute")
    other.tap("dispute")
    (case,) = pairing.cases.all()
    assert (case.topic, "4 : 2" in case.text) == ("score", True)
    other.tap("confirm")
    submitter.look()
    submitter.tap("take-back")
    assert result_of(pairing) is None
    assert sheets_of(pairing.round)[pairing.pk].is_disputed
    Phone(pairing, referee).tap("hand-back")
    assert "Hand 2" in other.look()


@pytest.mark.slow
def test_a_table_that_withdraws_its_call_can_submit_again(pairing, submitter):
    submitter.tap("dispute")
    withdraw(pairing.cases.get(), by=AnonymousUser())
    assert "Hand 2" in submitter.tap("take-back")


@pytest.mark.slow
def test_only_an_official_accepts_an_unconfirmed_slip(pairing, submitter, organiser, players):
    assert submitter.send("accept").status_code == submitter.send("hand-back").status_code == 403
    Phone(pairing, players[0]).tap("accept")
    assert result_of(pairing) is None
    Phone(pairing, organiser).tap("accept")
    assert (pairing.results.get().author, result_of(pairing).hands) == (organiser, ((0, 1, 2, 3),))


@pytest.mark.slow
def test_an_officials_result_is_never_overwritten(pairing, submitter):
    other = Phone(pairing)
    record_result(pairing, win_for(1), by=SYSTEM)
    assert "This match has its result" in other.tap("confirm")
    assert result_of(pairing) == win_for(1)


@pytest.mark.slow
def test_a_head_start_for_lateness(pairing):
    phone = Phone(pairing)
    assert "no such head start" in phone.tap("head-start", side=1, level="A")
    assert "Hand 1, at level 4" in phone.tap("head-start", side=1, level="4")
    assert "Hand 1, at level 2" in phone.tap("head-start")
    phone.tap("head-start", side=1, level="3")
    phone.play("13")
    assert "before the first hand" in phone.tap("head-start")
    assert levels(pairing) == ("2", "6")


def finish(pairing, phone):
    phone.tap("submit", side=0)
    Phone(pairing).tap("confirm")
    return result_of(pairing)


@pytest.mark.slow
def test_passing_ace_ends_the_match(club):
    pairing = first_table(club, rules_preset="national")
    phone = Phone(pairing)
    phone.play("02 02 02 02 02 13")
    result = finish(pairing, phone)
    assert (result.levels, len(result.hands)) == (("A+", "2"), 5)


@pytest.mark.slow
def test_a_level_knockout_match_plays_one_more_hand(club):
    pairing = first_table(club, format="knockout", match_hands=2)
    phone = Phone(pairing)
    phone.play("02 13")
    assert "play one more hand" in phone.tap("submit", side=0)
    phone.play("1023 02")
    assert finish(pairing, phone).levels == ("5", "6")


@pytest.mark.slow
def test_the_extra_hands_first_finisher_goes_through_at_ace_all(club):
    pairing = first_table(
        club, format="knockout", match_hands=1, rules_options={"starting_levels": ["A", "A"]}
    )
    phone = Phone(pairing)
    phone.play("0132 1023")
    result = finish(pairing, phone)
    assert (result.levels, result.winner) == (("A", "A"), 1)


@pytest.mark.slow
def test_hand_points(club):
    pairing = first_table(club, scoring={"basis": "hand_points", "hand_count": 3})
    phone = Phone(pairing)
    assert "The match is over" in phone.play("02 1032 0132")
    assert finish(pairing, phone).hand_points == (4, 2)


@pytest.mark.slow
def test_typing_the_final_levels(club):
    pairing = first_table(club, format="knockout")
    phone = Phone(pairing)
    assert "Only one side can pass A" in phone.tap("final", first="A+", second="A+", side=1)
    assert "Say which side won" in phone.tap("final", first="9", second="9", side=1)
    assert "North-South submitted 10 : 10, won by" in phone.tap("final", first="T", second="T", tie=0, side=1)
    Phone(pairing).tap("confirm")
    assert result_of(pairing) == Result(levels=("T", "T"), winner=0)


@pytest.mark.slow
@pytest.mark.parametrize("order", ["", "01", "0012", "4123", "013", "零一"])
def test_an_impossible_order_is_refused(pairing, order):
    assert "Tap the players in the order" in Phone(pairing).tap("hand", order=order)
    assert sheets_of(pairing.round) == {}


@pytest.mark.slow
def test_no_score_is_kept_before_the_round_or_for_an_online_match(client, club):
    round = draw_round(make_tournament(club, 2), by=SYSTEM)
    pairing = round.pairings.get()
    assert client.get(slip_path(pairing)).status_code == 404
    publish_round(round, by=SYSTEM)
    online = first_table(club, is_online=True)
    assert client.get(slip_path(online)).url == online.match.get_absolute_url()
    for each in (pairing, online):
        Phone(each).send("hand", order="02")
        assert sheet_of(each).hands == ""


@pytest.mark.slow
def test_a_table_card_leads_to_each_rounds_pairing(client, club):
    tournament = make_tournament(club, 4, round_count=2)
    card = table_card_path(tournament, 2)
    assert "No match is at this table" in client.get(card).text
    for _ in range(2):
        round = start_next_round(tournament)
        assert client.get(card).url == slip_path(round.pairings.get(table=2))
        enter_results(round)
        close_round(round, by=SYSTEM)
    assert client.get(card.replace(f"/{tournament.pk}/2/", f"/{tournament.pk}/1/")).status_code == 404


def test_a_dashboard_reads_every_sheet_in_one_query(club):
    round = start_next_round(make_tournament(club, 8))
    for pairing in open_tables(round):
        add_hand(pairing, "13", revision=0)
    assert round.tournament
    with CaptureQueriesContext(connection) as queries:
        states = sheets_of(round)
    assert len(queries) == 1
    assert [(state.levels, state.hand) for state in states.values()] == [(("2", "5"), 2)] * 4
