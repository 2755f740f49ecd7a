"""Every date and size that a form, the API or an address takes is bounded, by `core.bounds`."""

import importlib
import zipfile
from datetime import UTC, date, datetime
from decimal import Decimal

import pytest
from django import forms
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.http import QueryDict
from django.urls import get_resolver, reverse
from rest_framework import serializers

from accounts.actors import SYSTEM
from core import bounds
from core.errors import Refused
from core.forms import BoundedForm
from tests.support.api import Script
from tests.support.tournaments import make_tournament
from tournaments.api.serializers.common import PlainSerializer
from tournaments.api.tokens import issue_token
from tournaments.console.forms._stage_fields import stage_fields
from tournaments.models import Tournament
from tournaments.series import reading
from tournaments.series.forms import EventsField
from tournaments.services import rounds
from tournaments.services.draws import draw_round
from tournaments.ui.next_step import round_fingerprint

LONG = "1" * (bounds.LONGEST_TEXT + 1)
EXTREMES = {
    "Date": ["9999-12-31", "0001-01-01"],
    "DateTime": ["9999-12-31T23:00-05:00", "0001-01-01T00:00+08:00"],
    "Integer": [2**53, -(2**53), "9" * 5000],
    "Decimal": ["1e30", "-1e999999", "NaN"],
    "Float": [1e300, "inf"],
    "Char": [LONG],
    "Dict": [{"a": [2**53]}, {"a": [LONG]}],
}


def ours(base):
    assert get_resolver().url_patterns  # Imports every view, and so every form.
    for kind in base.__subclasses__():
        if kind.__module__.partition(".")[0] in ("accounts", "config", "core", "games", "tournaments"):
            yield kind
        yield from ours(kind)


def extremes_for(field):
    if getattr(field, "max_length", None):
        return []  # The library's own check holds it.
    kinds = [kind.__name__.removesuffix("Field") for kind in type(field).__mro__]
    return [value for kind in kinds for value in EXTREMES.get(kind, ())]


def takes(clean, value):
    try:
        clean(value)
    except (ValidationError, serializers.ValidationError):
        return False
    return True


def test_every_form_is_bounded():
    kinds = set(ours(forms.BaseForm))
    assert len(kinds) > 50
    assert [kind for kind in kinds if not issubclass(kind, BoundedForm)] == []
    for kind in kinds:
        for name, field in kind.base_fields.items():
            for value in extremes_for(field):
                alone = type("Alone", (BoundedForm,), {name: field})({name: value})
                assert not alone.is_valid(), (kind, name)


def test_a_field_that_a_form_adds_later_is_bounded_too():
    form = BoundedForm({"day": "9999-12-31", "usual": "2999-12-31"})
    form.fields |= {"day": forms.DateField(), "usual": forms.DateField()}
    assert form.errors == {"day": ["The year must be from 1970 to 2999."]}


def test_every_serializer_that_takes_input_is_bounded(db):
    def unbounded(field, path):
        if isinstance(field, serializers.Serializer):
            assert isinstance(field, PlainSerializer), path
            takes(field.to_internal_value, {})
            for name, inner in field.fields.items():
                yield from () if inner.read_only else unbounded(inner, f"{path}.{name}")
            return
        if hasattr(field, "child"):
            yield from unbounded(field.child, f"{path}[]")
            if takes(field.run_validators, [0] * (bounds.MOST_ITEMS + 1)):
                yield path
        if any(takes(field.run_validation, value) for value in extremes_for(field)):
            yield path

    kinds = {kind for kind in ours(serializers.Serializer) if kind.__name__.endswith(("Input", "Query"))}
    assert len(kinds) > 50
    found = [path for kind in kinds for path in unbounded(kind(), kind.__name__)]
    assert found == []


@pytest.mark.parametrize("value", [date(1970, 1, 1), 2**53 - 1, Decimal("-1e9"), "字" * 10_000, [0] * 20_000])
def test_what_is_just_within(value):
    assert takes(bounds.validate_bounds, value)


@pytest.fixture
def draft(club):
    return draw_round(make_tournament(club, 4, slug="cup", time_zone="America/New_York"), by=SYSTEM)


def test_the_page_the_api_and_an_import_refuse_a_far_time_alike(draft, club, organiser, client):
    script, said = Script(issue_token(club, "t", by=organiser)), "The year must be from 1970 to 2999."
    client.force_login(organiser)
    seen = round_fingerprint(draft)
    sent = {"at": "9999-12-31T23:00", "seen": seen}
    assert said in client.post(reverse("console:act", args=["cup", "schedule"]), sent, follow=True).text
    for at in EXTREMES["DateTime"]:
        reply = script.send("post", "tournaments/cup/rounds/1/schedule/", {"at": at})
        assert (reply.status_code, reply.json()["error"]["fields"]) == (400, {"at": [said]})
    with pytest.raises(Refused, match=said):
        reading._date("0001-01-01")
    too_many = {"entries": [1] * 20_001}
    assert script.refusal("post", "tournaments/cup/entries/seeds/", too_many) == (400, "parse_error")
    draft.refresh_from_db()
    assert draft.starts_at is None


def test_a_huge_id_or_search_in_an_address(draft, client):
    assert client.get(f"/api/v1/tournaments/cup/rounds/{2**63}/").status_code == 404
    assert client.get("/api/v1/tournaments/", {"search": "%" * 10_000}).status_code == 200
    assert client.get("/t/cup/", {"q": LONG}).status_code == 400


def test_a_huge_number_in_a_hidden_field_or_a_tick_box(db):
    form = BoundedForm(QueryDict(f"kept={'9' * 5000}&events={2**70}"))
    form.fields |= {"kept": stage_fields()["kept"], "events": EventsField(Tournament.objects.all())}
    assert form.errors.keys() == {"kept", "events"}
    assert "errorlist" in form.as_p()


def test_a_far_time_that_is_already_stored_breaks_nothing_on_either_database(
    transactional_db, draft, club, organiser, client, monkeypatch, tmp_path
):
    far = datetime(9999, 12, 31, 12, tzinfo=draft.tournament.zone)
    monkeypatch.setattr(rounds, "require_bounds", lambda at: None)
    rounds.schedule_round(draft, far, by=SYSTEM)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("UPDATE tournaments_round SET starts_at = '10000-01-01 04:00Z'")

    call_command("backup", tmp_path / "before.zip")
    with zipfile.ZipFile(tmp_path / "before.zip") as backup:
        assert b'"9999-12-31 ' in backup.read("tables/tournaments_round.jsonl")
    apps = MigrationLoader(connection).project_state().apps
    importlib.import_module("tournaments.migrations.0016_far_start_times").bring_near(apps, None)

    call_command("verify")
    client.force_login(organiser)
    assert "9999-12-31 12:00" in client.get(reverse("console:history", args=["cup"])).text
    assert client.get(reverse("console:rounds", args=["cup"])).status_code == 200
    starts_at = Script().get("tournaments/cup/rounds/1/")["starts_at"]
    assert datetime.fromisoformat(starts_at) == datetime(2999, 12, 31, tzinfo=UTC)
