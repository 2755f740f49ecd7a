from datetime import timedelta

import pytest
from django.db.models import F

from accounts import _secrets, codes
from accounts.models import WrongCode
from core.errors import Refused

FULL_WIDTH = str.maketrans("0123456789 ", "０１２３４５６７８９\u3000")
GUESS = "000000000"


def outcome(code, address="192.0.2.1", browser="phone"):
    try:
        return codes.link_for_code(code, address=address, browser=browser)
    except Refused as refusal:
        return refusal.code


@pytest.mark.parametrize(
    "typed",
    [
        str,
        lambda c: c.replace(" ", ""),
        lambda c: c.replace(" ", "-") + "。",
        lambda c: c.translate(FULL_WIDTH),
    ],
)
def test_a_code_is_taken_however_it_is_typed(client, link, who, typed):
    assert client.post("/code/", {"code": typed(link.code), "next": "/profile/"}).url == "/profile/"
    assert who(client) == link.user


def test_a_short_code_is_named_as_such_and_kept_in_the_box(client, db):
    page = client.post("/code/", {"code": "12 34²"}).text
    assert "A code has 9 digits, and you typed 4." in page
    assert 'value="12 34²"' in page


def test_the_check_digit_is_luhns():
    assert _secrets.is_well_formed("046454286")
    assert not _secrets.is_well_formed("046454287")


def test_no_wrong_digit_counts_as_a_guess(link):
    code = link.code.replace(" ", "")
    slips = {code[:n] + digit + code[n + 1 :] for n in range(9) for digit in "0123456789"} - {code}
    assert {outcome(slip) for slip in slips} == {"wrong_code"}
    assert outcome(code) == link


@pytest.mark.slow
def test_a_guesser_is_stopped_and_the_rest_of_the_hall_is_not(link):
    assert [outcome(GUESS) for _ in range(6)] == ["wrong_code"] * 5 + ["too_many_guesses"]
    assert outcome(link.code) == "too_many_guesses"
    assert all(outcome(link.code, browser=f"phone {n}") == link for n in range(100))
    WrongCode.objects.update(at=F("at") - timedelta(hours=1))
    assert outcome(link.code) == link
    outcome(GUESS)
    assert WrongCode.objects.count() == 1


@pytest.mark.slow
@pytest.mark.parametrize("address", ["192.0.2.1", "2001:db8::{}"])
def test_fresh_cookies_do_not_buy_more_guesses(link, address):
    results = [outcome(GUESS, address.format(n), f"browser {n}") for n in range(61)]
    assert results == ["wrong_code"] * 60 + ["too_many_guesses"]
    assert outcome(link.code, "192.0.2.2") == link


def test_many_addresses_meet_a_limit_too_and_links_still_work(client, link, who):
    WrongCode.objects.bulk_create(WrongCode(address=str(n), browser=str(n)) for n in range(600))
    assert outcome(link.code) == "too_many_guesses"
    client.post(link.path)
    assert who(client) == link.user


def test_a_guest_is_asked_before_a_code_replaces_them(client, link, who):
    client.post("/guest/", {"name": "路人"})
    guest = who(client)
    assert "A guest cannot come back" in client.get("/login/").text
    question = client.post("/code/", {"code": link.code, "next": "/play/"})
    assert "A guest cannot come back" in question.text
    assert who(client) == guest
    assert client.post("/code/", question.context["hidden"]).url == "/play/"
    assert who(client) == link.user
