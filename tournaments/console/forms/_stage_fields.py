"""The controls of one stage, and a stage's plan as their text."""

import json
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from core.forms import BoundedJSONField
from games.rules_form import RulesForm
from tournaments.formats.plan import Deal, FirstRound, Overall, StagePlan
from tournaments.formats.plan_json import MAX_GROUPS, MAX_PLACES, MAX_ROUNDS
from tournaments.wording.labels import points_text
from tournaments.wording.stage_summary import DEALS, KEEPING_APART, METHODS, PARTINGS

RULE_FIELDS = [name for name in RulesForm.base_fields if name != "preset"]
TAKE_FIELDS = ("source", "first", "last", "per_group", "carry")
NUMBERS = ("rounds", "survivors", "minutes", "closing_minutes", "hands")
FLAGS = ("in_advance", "double", "third_place", "in_turn")


def _number(label: str, least: int, most: int, empty: str = "") -> forms.IntegerField:
    """`empty` says what an empty box means."""
    widget = forms.NumberInput({"placeholder": empty})
    return forms.IntegerField(label=label, min_value=least, max_value=most, required=False, widget=widget)


def _choice(label: str, choices: Any, **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, required=False, **options)


def _flag(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def stage_fields() -> dict[str, forms.Field]:
    inherited = _("As the tournament")
    splits = {
        "": _("No groups"),
        "groups": _("So many groups"),
        "group_size": _("Groups up to a size"),
        "division": _("By the entries' divisions"),
    }
    overall = {
        "": _("As suits the stage"),
        Overall.POINTS: _("By points, whatever the group"),
        Overall.PLACES: _("First by the place in the group"),
    }
    first_rounds = {FirstRound.SEEDED: _("Strong against weak, by seed"), FirstRound.DRAWN: _("Drawn by lot")}
    methods = {f"{system} {draw}": name for (system, draw), name in METHODS.items()}
    return {
        "division": forms.CharField(label=_("Only this division"), max_length=50, required=False),
        "method": forms.ChoiceField(label=_("How it is drawn"), choices=methods),
        "rounds": _number(_("Number of rounds"), 1, MAX_ROUNDS, _("By the entries")),
        "split": _choice(_("Split into groups"), splits),
        "groups": _number(_("Number of groups"), 2, MAX_GROUPS),
        "group_size": _number(_("Most entries in a group"), 2, MAX_PLACES),
        "deal": _choice(_("The groups are"), DEALS),
        "name": forms.CharField(label=_("Name of the stage"), max_length=50, required=False),
        "first_round": _choice(_("First round"), first_rounds),
        "apart": _choice(_("Entries of one club"), KEEPING_APART),
        "in_advance": _flag(_("Draw all rounds before play")),
        "double": _flag(_("Everyone meets twice")),
        "third_place": _flag(_("Play for third place")),
        "survivors": _number(_("Stop when so many are left"), 1, MAX_PLACES, _("By the later stages")),
        "part_by": _choice(_("Those who go out together"), PARTINGS),
        "in_turn": _flag(_("The groups play one after another")),
        "overall": _choice(_("Order over all groups"), overall),
        "dates": forms.CharField(
            label=_("Days of play"),
            help_text=_("Such as 3-7, 3-14, 3-21. The rounds are spread evenly over them."),
            max_length=12_000,
            required=False,
        ),
        "minutes": _number(_("Minutes for a match in this stage"), 1, 600, inherited),
        "closing_minutes": _number(_("Last minutes with no new hand"), 0, 599, inherited),
        "hands": _number(_("Most hands"), 1, 99, inherited),
        # What the stage has that no control here shows.
        "kept": BoundedJSONField(required=False, widget=forms.HiddenInput),
    }


def take_fields(line: int, sources: dict[str, str]) -> dict[str, forms.Field]:
    """The first line may say that the stage is open to a division. A later one may be unused."""
    label, none = (_("Also takes from"), "—") if line else (_("Who plays it"), _("The entries of a division"))
    fields = [
        _choice(label, sources | {"": none}),
        _number(_("From place"), 1, MAX_PLACES, "1"),
        _number(_("To place"), 1, MAX_PLACES, _("The last")),
        _flag(_("In each group")),
        forms.DecimalField(
            label=_("Per cent of points carried"),
            min_value=0,
            max_value=100,
            decimal_places=2,
            required=False,
            widget=forms.NumberInput({"placeholder": "0"}),
        ),
    ]
    return {f"{name}_{line}": field for name, field in zip(TAKE_FIELDS, fields, strict=True)}


def stage_text(stage: StagePlan) -> dict[str, str]:
    """What its controls hold. A stage that it takes from is named by its number."""
    split = "division" if stage.deal == Deal.DIVISION else "group_size" if stage.group_size else "groups"
    # An option that is null takes back one of the tournament's, which only the API can ask for.
    nulls = {name: value for name, value in stage.rules.items() if value is None}
    values: dict[str, object] = {
        **{name: getattr(stage, name) for name in (*NUMBERS, *FLAGS)},
        **{name: getattr(stage, name) for name in ("name", "division", "first_round", "apart", "part_by")},
        **RulesForm.initial_for("", stage.rules),
        "method": f"{stage.system} {stage.draw}",
        "split": split if stage.has_groups else "",
        "groups": max(2, stage.groups),
        "group_size": stage.group_size or 4,
        "deal": Deal.SEED if stage.deal == Deal.DIVISION else stage.deal,
        "overall": stage.overall,
        "dates": ", ".join(day.isoformat() for day in stage.dates),
        "kept": json.dumps({"scoring": stage.scoring, "rules": nulls}),
    }
    for line, take in enumerate(stage.takes):
        carry = points_text(take.carry * 100) if take.carry else None
        texts = (take.stage, take.first, take.last, take.per_group, carry)
        values |= {f"{name}_{line}": text for name, text in zip(TAKE_FIELDS, texts, strict=True)}
    return {name: _text(value) for name, value in values.items()}


def _text(value: object) -> str:
    return "" if value is None or value is False else "on" if value is True else str(value)
