"""Each path that carries an entry keeps every one of its details, including any added to the model later."""

import uuid

import pytest
from django.db import models

from accounts.actors import SYSTEM
from accounts.models import Club, Membership, Role
from accounts.people import create_players
from tournaments.api.serializers.entries import EntryChangeInput, EntryInput, EntrySerializer
from tournaments.models import Entry, Tournament
from tournaments.rosters import reading, services
from tournaments.rosters.forms import EditForm
from tournaments.rosters.importing import import_roster
from tournaments.rosters.reading import ListedEntry, ListedPlayer, Roster
from tournaments.selectors.roster import shared_entries
from tournaments.services.entries import NewEntry, add_entry, update_entry

pytestmark = pytest.mark.django_db

PAIR = ["林涛", "何秀英"]


def sample(name):
    field = Entry._meta.get_field(name)
    if field.choices:
        return field.choices[-1][0]
    if isinstance(field, models.BooleanField):
        return not field.default
    return name[: field.max_length] if isinstance(field, models.CharField) else 7


DETAILS = {name: sample(name) for name in Entry.detail_fields()}


@pytest.fixture
def tournament():
    club = Club.objects.create(slug="club", name="Club")
    return Tournament.objects.create(club=club, slug="cup", name="Cup", signup_open=True)


@pytest.fixture
def organiser(tournament):
    (person,) = create_players(["周平"])
    Membership.objects.create(club=tournament.club, user=person, role=Role.ORGANISER)
    return person


def stored():
    return Entry.objects.get().details


def test_adding_by_hand(tournament, organiser):
    services.add_by_hand(tournament, NewEntry(PAIR, **DETAILS), by=organiser)
    assert stored() == DETAILS


def test_signing_up_keeps_all_but_what_the_organiser_decides(tournament):
    services.sign_up_once(tournament, NewEntry(PAIR, **DETAILS), uuid.uuid4(), by=SYSTEM)
    assert stored() == DETAILS | {
        "number": 1,
        "seed": None,
        "fixed_table": None,
        "carried_match_points": 0,
        "carried_level_points": 0,
    }


def test_importing_keeps_all_that_the_reader_found(tournament):
    listed = ListedEntry(1, [ListedPlayer(name) for name in PAIR])
    for name in reading.DETAILS:
        listed.set_detail(name, DETAILS[name])
    import_roster(tournament, Roster([listed]), by=SYSTEM)
    assert stored() == DETAILS | {"number": 1}


def test_changing_one_detail_keeps_the_others(tournament):
    entry = add_entry(tournament, NewEntry(PAIR), by=SYSTEM)
    for name, value in DETAILS.items():
        update_entry(entry, by=SYSTEM, **{name: value})
    assert stored() == DETAILS


def test_the_edit_form_shows_and_stores_every_detail(tournament, organiser):
    entry = add_entry(tournament, NewEntry(PAIR), by=SYSTEM)
    entry.refresh_from_db()
    form = EditForm(entry, [], DETAILS | {"seen": EditForm(entry, []).initial["seen"]})
    assert form.is_valid()
    services.edit_entry(entry, by=organiser, **form.changes())
    assert stored() == DETAILS
    shown = EditForm(Entry.objects.get(), [])
    assert {name: shown[name].value() for name in DETAILS} == DETAILS


def test_the_standings_load_every_detail_at_once(tournament, django_assert_num_queries):
    entry = add_entry(tournament, NewEntry(PAIR, **DETAILS), by=SYSTEM)
    loaded = shared_entries(tournament)[entry.pk]
    with django_assert_num_queries(0):
        assert loaded.details == DETAILS


@pytest.mark.parametrize("serializer", [EntryInput, EntryChangeInput, EntrySerializer])
def test_the_api_has_every_detail(serializer):
    assert DETAILS.keys() <= serializer().fields.keys()


def test_a_field_that_is_no_detail_is_an_error(tournament):
    with pytest.raises(TypeError, match="status"):
        add_entry(tournament, NewEntry(PAIR, status="waiting"), by=SYSTEM)
