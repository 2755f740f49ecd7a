"""The forms for one entry: adding, signing up, editing, substituting."""

import uuid
from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField
from accounts.models import Sex, User
from core.errors import Refused
from core.forms import BoundedForm
from games.bots import BOT_NAMES
from games.remote.entrants import OUTSIDE
from tournaments.formats.plan import Deal
from tournaments.models import Entry, Tournament
from tournaments.rosters.matching import kind_of
from tournaments.rosters.reading import Kind
from tournaments.rosters.selectors import fingerprint
from tournaments.rosters.services import Who, check_typed_name
from tournaments.selectors.identities import WhichMember, answers_in
from tournaments.services.entries import NewEntry
from tournaments.services.people import Bot, Person

_BOT_LABELS = {"random": _("Bot that plays at random"), "basic": _("Basic bot"), "strong": _("Strong bot")}
_BOTS = [(name, _BOT_LABELS.get(name, name)) for name in BOT_NAMES] + [(OUTSIDE, _("Outside bot"))]
_NO_BOT = [("", "—")]
_MAX_RESERVES = 2
_MOST_DIVISIONS_SHOWN = 12


def _name_field(label: Any, *, required: bool = True, initial: str = "") -> NameField:
    widget = forms.TextInput({"autocomplete": "off"})
    return NameField(label=label, max_length=60, required=required, initial=initial, widget=widget)


def _seed_field() -> forms.IntegerField:
    return forms.IntegerField(
        label=pgettext_lazy("entry", "Seed"), required=False, min_value=1, max_value=9999
    )


def _division_field(tournament: Tournament) -> forms.Field | None:
    """Only where the draw needs it. A choice, if the plan names every division that can play."""
    plan, label = tournament.stage_plans, pgettext_lazy("entry", "Division")
    named = [stage.division for stage in plan if stage.is_opening]
    if all(named):
        return forms.ChoiceField(label=label, choices=[("", "—"), *zip(named, named, strict=True)])
    is_dealt = any(stage.deal == Deal.DIVISION for stage in plan)
    if not is_dealt and not any(stage.division for stage in plan):
        return None
    known = {stage.division for stage in plan} | set(tournament.entries.values_list("division", flat=True))
    hint = " / ".join(sorted(known - {""})[:_MOST_DIVISIONS_SHOWN])
    return NameField(label=label, max_length=50, required=is_dealt, help_text=hint)


class _NamesForm(BoundedForm):
    """The box for a namesake appears only once a name has turned out to be taken, and so do the questions."""

    is_public = False

    is_namesake = forms.BooleanField(
        label=_("This is another person with the same name"), required=False, widget=forms.HiddenInput
    )

    def who(self) -> Who:
        return Who(self.cleaned_data["is_namesake"], answers_in(self.data))

    def add_refusal(self, refusal: Refused) -> None:
        self.add_error(None, str(refusal))
        if refusal.code == "same_name":
            self.fields["is_namesake"].widget = forms.CheckboxInput()
        for each in refusal.questions if isinstance(refusal, WhichMember) else ():
            choices = each.public_choices if self.is_public else each.choices
            self.fields[f"who{each.mention.key}"] = forms.ChoiceField(
                label=each.question, choices=choices, widget=forms.RadioSelect
            )


class _NewEntryForm(_NamesForm):
    name = NameField(label=_("Team name (optional)"), max_length=60, required=False)
    club = NameField(label=_("Club or workplace (optional)"), max_length=60, required=False)

    def __init__(self, tournament: Tournament, data: Any = None, *, first: User | None = None) -> None:
        """`first` is a signed-in user who is player 1. The form then has no field for that player."""
        super().__init__(data)
        self.first = first
        kind = kind_of(tournament)
        places = tournament.players_per_entry
        players = {}
        for place in range(2 if first else 1, places + 1 + (_MAX_RESERVES if kind is Kind.TEAM else 0)):
            label = gettext("Name of player %(place)d") if place <= places else gettext("Reserve (optional)")
            label = gettext("Player's name") if kind is Kind.INDIVIDUAL else label % {"place": place}
            players[f"player{place}"] = _name_field(label, required=place <= places)
        if kind is Kind.INDIVIDUAL:
            del self.fields["name"]
        self.player_fields = list(players)
        self.fields.update(players)
        if division := _division_field(tournament):
            self.fields["division"] = division
        self.order_fields([*players, "name", "club", "division"])

    def clean(self) -> None:
        for field in self.player_fields:
            if name := self.cleaned_data.get(field):
                try:
                    check_typed_name(name)
                except Refused as refusal:
                    self.add_error(field, str(refusal))

    def people(self) -> list[Person]:
        typed = [name for field in self.player_fields if (name := self.cleaned_data[field])]
        return [self.first, *typed] if self.first else typed

    def new_entry(self) -> NewEntry:
        details = {name: value for name, value in self.cleaned_data.items() if name in Entry.detail_fields()}
        return NewEntry(self.people(), **details)


class AddForm(_NewEntryForm):
    def __init__(self, tournament: Tournament, data: Any = None) -> None:
        super().__init__(tournament, data)
        self.places = tournament.players_per_entry
        if tournament.admits_bots and self.places > 1:
            label = gettext("Fill empty places with")
            self.fields["bot"] = forms.ChoiceField(label=label, choices=_NO_BOT + _BOTS, required=False)
            for field in self.player_fields[1:]:
                self.fields[field].required = False

    def people(self) -> list[Person]:
        people = super().people()
        if bot := self.cleaned_data.get("bot"):
            people += [Bot(bot)] * (self.places - len(people))
        return people


class SignUpForm(_NewEntryForm):
    is_public = True
    token = forms.UUIDField(initial=uuid.uuid4, widget=forms.HiddenInput)

    def __init__(
        self, tournament: Tournament, data: Any = None, *, first: User | None = None, is_alone: bool = False
    ) -> None:
        super().__init__(tournament, data, first=first)
        if is_alone:
            for field in {*self.player_fields, "name"} - {"player1"}:
                del self.fields[field]
            self.player_fields = [] if first else ["player1"]
            for field in self.player_fields:
                self.fields[field].label = gettext("Player's name")
        if tournament.workplace_quota:
            club = self.fields["club"]
            club.label, club.required, club.widget.attrs["list"] = (
                gettext("Club or workplace"),
                True,
                "entered",
            )
        self.places = [*(["player1"] if first else []), *self.player_fields]
        if tournament.asks_sex:
            for place in self.places:
                self.fields[f"sex_{place}"] = forms.ChoiceField(
                    label=gettext("Sex"),
                    choices=[("", "—"), *Sex.choices],
                    required=place not in self.fields or self.fields[place].required,
                )
        if tournament.asks_contact:
            self.fields["contact"] = NameField(
                label=gettext("Phone number or other contact"),
                max_length=100,
                help_text=gettext("Only the organisers see it. It is kept with the first player's name."),
            )
        self.order_fields(
            [*(n for p in self.places for n in (p, f"sex_{p}")), "name", "club", "division", "contact"]
        )

    def private_details(self) -> list[dict[str, str]]:
        """For each of `people`."""
        data = self.cleaned_data
        found = [{"sex": data.get(f"sex_{place}")} for place in self.places if data.get(place, self.first)]
        found[0]["contact"] = data.get("contact")
        return [{field: text for field, text in each.items() if text} for each in found]


class EditForm(BoundedForm):
    name = NameField(label=_("Team name (optional)"), max_length=100, required=False)
    club = NameField(label=_("Club or workplace (optional)"), max_length=100, required=False)
    number = forms.IntegerField(label=_("Entry number"), min_value=1)
    seed = _seed_field()
    seen = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, entry: Entry, renamable: Iterable[User], data: Any = None) -> None:
        super().__init__(data, initial=entry.details | {"seen": fingerprint(entry)}, auto_id="edit_%s")
        others = [name for name in Entry.detail_fields() if name not in self.fields]
        self.fields.update(forms.fields_for_model(Entry, others))
        self.people = {f"person{person.pk}": person for person in renamable}
        for field, person in self.people.items():
            label = gettext("Spelling of %(name)s") % {"name": person}
            self.fields[field] = _name_field(label, initial=person.name)

    def changes(self) -> dict[str, Any]:
        details = {name: value for name, value in self.cleaned_data.items() if name not in self.people}
        return details | {"spellings": {p.pk: self.cleaned_data[field] for field, p in self.people.items()}}


class SubstituteForm(_NamesForm):
    outgoing = forms.TypedChoiceField(label=_("Who leaves"), coerce=int)
    incoming = _name_field(_("The substitute's name"))
    reason = forms.CharField(label=_("Reason (optional)"), max_length=200, required=False)

    def __init__(self, tournament: Tournament, entry: Entry, data: Any = None) -> None:
        super().__init__(data, auto_id="substitute_%s")
        outgoing = self.fields["outgoing"]
        assert isinstance(outgoing, forms.ChoiceField)
        outgoing.choices = [("", "—"), *((player.pk, str(player)) for player in entry.members)]
        if tournament.admits_bots:
            self.fields["incoming"].required = False
            self.fields["bot"] = forms.ChoiceField(
                label=gettext("Or a bot"), choices=_NO_BOT + _BOTS, required=False
            )
        self.order_fields(["outgoing", "incoming", "bot", "reason"])

    def person(self) -> str | Bot:
        name, bot = self.cleaned_data["incoming"], self.cleaned_data.get("bot")
        return Bot(bot) if bot and not name else str(name)


class ReserveForm(_NamesForm):
    reserve = _name_field(_("Player's name"))

    def __init__(self, data: Any = None) -> None:
        super().__init__(data, auto_id="reserve_%s", field_order=["reserve"])


class BotsForm(BoundedForm):
    count = forms.IntegerField(label=_("How many entries"), min_value=1, max_value=256, initial=1)
    bot = forms.ChoiceField(label=_("Which bot"), choices=_BOTS, initial="basic")


class SeedForm(BoundedForm):
    seed = _seed_field()
    seen = forms.IntegerField(required=False)


class SignUpSettingsForm(BoundedForm):
    signup_open = forms.BooleanField(label=_("Sign-up is open"), required=False)
    capacity = forms.IntegerField(
        label=_("Most entries"),
        help_text=_("Later ones join the waiting list. Leave it empty for no limit."),
        required=False,
        min_value=2,
        max_value=100_000,
    )
    revision = forms.IntegerField(widget=forms.HiddenInput)


class RoundForm(BoundedForm):
    round = forms.IntegerField(label=_("Round to sit out"), min_value=1, max_value=999)
