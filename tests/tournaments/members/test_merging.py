import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from accounts import anonymising, clubs, details, links, people
from accounts.actors import SYSTEM
from accounts.models import Club, Membership, Role, User
from games.models import Event
from games.replay.access import access_to
from tests.support.ladder import play, ratings, seat
from tests.support.tables import get_ready, play_hand
from tests.support.tournaments import make_tournament, refused
from tournaments.members.models import Merge
from tournaments.members.selectors import likely_duplicates
from tournaments.members.services import admit_guest, follow_merges, keep_apart, merge, undo_merge
from tournaments.models import Player
from tournaments.services.attendance import withdraw
from tournaments.services.entries import NewEntry, add_entry


@pytest.fixture
def twice(club, players):
    """张珊 won one week, and again the next as 张姗."""
    kept, duplicate = people.create_players(["张珊", "张姗"], club)
    for person in (kept, duplicate):
        play(club, [person, *players[1:]])
    return duplicate, kept


def signed_in(client):
    user = client.get(reverse("accounts:profile")).wsgi_request.user
    return user if user.is_authenticated else None


def recorded(club, person):
    return details.details_of(club.memberships.get(user=person))


@pytest.mark.slow
def test_results_and_ratings_are_joined_and_come_apart_again(club, organiser, players, twice):
    duplicate, kept = twice
    details.change(club, duplicate, {"number": "7", "contact": "138", "workplace": "电信局"}, actor=organiser)
    details.change(club, kept, {"workplace": "水务局"}, actor=organiser)
    before = ratings(club), recorded(club, duplicate), recorded(club, kept)
    other = Club.objects.create(slug="other")
    for _week in range(2):
        play(other, [kept, *players[1:]])

    merge(club, duplicate, kept, by=organiser)
    assert ratings(club) == ratings(other) != before[0]
    assert recorded(club, kept) == {"workplace": "水务局", "number": "7", "sex": "", "contact": "138"}
    assert not club.memberships.filter(user=duplicate).exists()

    undo_merge(club, duplicate, by=organiser)
    assert (ratings(club), recorded(club, duplicate), recorded(club, kept)) == before
    with refused("not_merged"):
        undo_merge(club, duplicate, by=organiser)


@pytest.mark.slow
def test_a_chain_is_undone_from_its_end(club, organiser, players, twice):
    first, second = twice
    [third] = people.create_players(["张山"], club)
    merge(club, first, second, by=organiser)
    merge(club, second, third, by=organiser)
    assert (people.with_id(first.public_id).get(), third.places.count()) == (third, 2)
    with refused("merged_again"):
        undo_merge(club, first, by=organiser)
    play(club, [third, *players[1:]])
    undo_merge(club, second, by=organiser)
    assert (people.with_id(first.public_id).get(), second.places.count()) == (second, 2)
    undo_merge(club, first, by=organiser)
    assert [person.places.count() for person in (first, second, third)] == [1, 1, 1]


def test_restored_rows_follow_the_merges_that_stand(club, organiser, twice):
    duplicate, kept = twice
    place = duplicate.places.get()
    merge(club, duplicate, kept, by=organiser)
    place.save()
    follow_merges(place.entry.tournament_id)
    merged = Player.objects.get(pk=place.pk)
    assert merged.user == kept
    undo_merge(club, duplicate, by=organiser)
    merged.save()
    follow_merges(place.entry.tournament_id)
    assert duplicate.places.get() == place


@pytest.mark.slow
def test_hashes_stay_and_the_replay_is_the_kept_members_own(club, organiser, players):
    duplicate, kept = people.create_players(["张姗", "张珊"], club)
    match = seat(club, [duplicate, *players[1:]], is_online=True, match_hands=1).match
    with refused("at_a_table"):
        merge(club, duplicate, kept, by=organiser)
    get_ready(match)
    play_hand(match)
    events = list(Event.objects.values())
    merge(club, duplicate, kept, by=organiser)
    assert list(Event.objects.values()) == events
    call_command("verify")
    assert access_to(match, kept).player == access_to(match, duplicate).player


@pytest.mark.slow
def test_old_ids_keep_working(club, twice, script, desk):
    duplicate, kept = twice
    old, new, slug = duplicate.public_id, str(kept.public_id), duplicate.places.get().entry.tournament.slug
    members = f"clubs/{club.slug}/members"
    assert [row["duplicate"]["id"] for row in script.rows(f"{members}/duplicates/")] == [str(old)]
    assert script.post(f"{members}/{old}/merge/", into=new)["id"] == new
    assert script.refusal("post", f"{members}/{old}/merge/", {"into": new}) == (409, "same_member")
    assert script.get(f"{members}/{old}/")["id"] == new
    assert [row["wins"] for row in script.rows(f"{members}/{old}/history/")] == [1, 1]
    assert script.get(f"clubs/{club.slug}/players/{old}/") == script.get(f"clubs/{club.slug}/players/{new}/")
    for rows in ("entries", "matches"):
        assert len(script.rows(f"tournaments/{slug}/{rows}/?player={old}")) == 1
    entry = script.post(
        f"tournaments/{make_tournament(club, 0).slug}/entries/", players=[{"id": str(old)}, "新人"]
    )
    assert entry["players"][0]["id"] == new
    assert (
        "Events entered: 3" in desk.get(reverse("accounts:member", args=[club.slug, old]), follow=True).text
    )
    assert "张珊" in Client().get(reverse("ladder:player", args=[club.slug, old])).text
    assert script.rows(f"{members}/merges/")[0]["into"]["id"] == new
    assert script.post(f"{members}/{old}/unmerge/")["id"] == str(old)


@pytest.mark.slow
def test_the_duplicates_card_follows_the_merge_both_ways(club, organiser, twice):
    duplicate, kept = twice
    link, before, after = links.issue_link(club, duplicate, actor=organiser), Client(), Client()
    before.post(link.path)
    merge(club, duplicate, kept, by=organiser)
    after.post("/code/", {"code": link.code})
    assert signed_in(before) == signed_in(after) == kept
    undo_merge(club, duplicate, by=organiser)
    assert signed_in(before) == signed_in(after) == duplicate
    merge(club, duplicate, kept, by=organiser)
    links.revoke_link(club, kept, actor=organiser)
    assert signed_in(after) is None


CLAIMS = {
    "has a password": lambda person: User.objects.filter(pk=person.pk).update(password="pbkdf2$x"),
    "holds an office": lambda person: person.memberships.update(role=Role.REFEREE),
    "another club": lambda person: Membership.objects.create(club=Club.objects.create(slug="b"), user=person),
}


@pytest.mark.slow
@pytest.mark.parametrize("claim", CLAIMS)
def test_no_account_is_handed_over(club, organiser, twice, claim):
    plain, claimed = twice
    link, phone = links.issue_link(club, plain, actor=organiser), Client()
    phone.post(link.path)
    CLAIMS[claim](claimed)
    with pytest.raises(Exception, match=f"{claim}.*other way round"):
        merge(club, claimed, plain, by=organiser)
    merge(club, plain, claimed, by=organiser)
    assert claimed.places.count() == 2
    assert signed_in(phone) is None
    assert Client().post(link.path).status_code == 404


@pytest.mark.slow
def test_two_who_played_in_one_event_are_two_people(club, organiser, referee, players, twice):
    duplicate, kept = twice
    with refused("not_organiser"):
        merge(club, duplicate, kept, by=referee)
    with refused("played_together"):
        merge(club, players[1], players[2], by=organiser)
    tonight = make_tournament(club, 0)
    mistake, _real = (add_entry(tonight, NewEntry([each, "搭档"]), by=SYSTEM) for each in twice)
    assert not likely_duplicates(club)
    with refused("played_together"):
        merge(club, duplicate, kept, by=organiser)
    withdraw(mistake, by=SYSTEM)
    merge(club, duplicate, kept, by=organiser)


def test_what_is_offered(club, organiser):
    listed = [
        ("林涛", {}),
        ("林 涛", {"workplace": "乙"}),
        ("高峰", {"workplace": "甲"}),
        ("高锋", {"workplace": "乙"}),
    ]
    listed += [
        ("罗敏", {"number": "1"}),
        ("罗敏", {"number": "2"}),
        ("何英", {"contact": "9"}),
        ("何秀英", {"contact": "9"}),
    ]
    added = [clubs.add_player(club, name, actor=organiser, is_namesake=True, **more) for name, more in listed]
    assert [(str(pair.duplicate.user), pair.reason) for pair in likely_duplicates(club)] == [
        ("林 涛", "The same name"),
        ("何秀英", "The same contact"),
    ]
    keep_apart(club, added[1], added[0], by=organiser)
    assert len(likely_duplicates(club)) == 1


@pytest.mark.slow
def test_masking_and_anonymising_reach_both_accounts(club, organiser, twice):
    duplicate, kept = twice
    entry = duplicate.places.get().entry
    type(entry).objects.filter(pk=entry.pk).update(name="张姗队")
    people.update_profile(duplicate, name="张姗", is_masked=True)
    details.change(club, duplicate, {"contact": "13800000000"}, actor=organiser)
    merge(club, duplicate, kept, by=organiser)
    assert type(entry).objects.get(pk=entry.pk).public_name == "张**队"
    anonymising.anonymise_member(club, User.objects.get(pk=kept.pk), actor=organiser)
    assert not User.objects.filter(name__startswith="张").exists()
    assert not Merge.objects.exists()
    assert not Membership.objects.exclude(contact="").exists()


def test_only_a_guest_who_has_entered_is_admitted(club, organiser, players):
    guest, stranger = people.create_players(["来宾", "路人"])
    play(club, [guest, *players[1:]])
    with refused("not_guest"):
        admit_guest(club, stranger, by=organiser)
    admit_guest(club, guest, by=organiser)
    assert recorded(club, guest)["workplace"] == guest.places.get().entry.club
