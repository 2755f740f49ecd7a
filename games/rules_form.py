"""The rules of play as a form, for any page on which someone sets up a table or a tournament."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from core.forms import BoundedForm
from games.engine.cards import LEVELS
from games.engine.rules import CHOICES, Rules, make_rules
from games.wording import level_text

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

PRESET_NAMES = {"suqian": _("Suqian rules"), "national": _("National competition rules")}

_LEVELS = [(level, level_text(level)) for level in LEVELS]


def _option(label: "StrOrPromise", **choices: "StrOrPromise") -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, required=False, choices=[("", _("As in the chosen rules")), *choices.items()]
    )


def _starting_level(label: "StrOrPromise") -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices=_LEVELS)


class RulesForm(BoundedForm):
    """Use it alone or as a base class. An option that is left blank follows the preset."""

    preset = forms.ChoiceField(
        label=_("Rules of play"),
        choices=list(PRESET_NAMES.items()),
        initial="suqian",
        help_text=_("Suqian counts streaks and lets any card be returned. The national rules do neither."),
    )
    tribute = _option(pgettext_lazy("rule", "Tribute"), yes=_("Tribute is paid"), no=_("No tribute"))
    return_card = _option(
        _("The card returned for a tribute"), any=_("Any card"), ten_or_less=_("A 10 or lower")
    )
    partner_lead = _option(
        _("The partner leads after a player goes out"),
        unbeaten=_("If nobody beats the last play"),
        at_once=_("At once, after the first to finish"),
    )
    double_down = _option(
        _("After a double down"), ends=_("The hand ends"), play_out=_("The losers play on for third place")
    )
    show_counts = _option(
        _("Show how many cards a player holds"), ten=_("At ten or fewer"), always=_("All the time")
    )
    streaks = _option(
        _("Extra levels from a player's third first or last place"),
        consecutive=_("Only in a row"),
        cumulative=_("Counted over the whole match"),
        off=_("No extra levels"),
    )
    pass_ace = _option(
        _("A side can pass A"), own_hand=_("Only in its own hand"), any_hand=_("In any hand while it is at A")
    )
    ace_attempts = forms.IntegerField(
        label=_("Attempts at A before dropping to 2"),
        required=False,
        min_value=1,
        max_value=99,
        help_text=_("Leave it empty for no limit."),
    )
    starting_level_0 = _starting_level(_("East and West start at"))
    starting_level_1 = _starting_level(_("North and South start at"))
    fixed_level = forms.ChoiceField(
        label=_("Play every hand at one level"),
        required=False,
        choices=[("", _("No: levels go up as usual")), *_LEVELS],
        help_text=_("Each hand then scores 3, 2 or 1 points, and the higher total wins."),
    )

    @staticmethod
    def initial_for(preset: str, options: Mapping[str, Any]) -> dict[str, Any]:
        """The form's `initial` for what `rule_options` gave earlier."""
        initial = {"preset": preset, **options}
        if "tribute" in options:
            initial["tribute"] = "yes" if options["tribute"] else "no"
        for side, level in enumerate(initial.pop("starting_levels", ())):
            initial[f"starting_level_{side}"] = level
        return initial

    def option_fields(self) -> list[forms.BoundField]:
        """Every rule but the preset, for a page that folds them away."""
        return [self[name] for name in RulesForm.base_fields if name != "preset" and name in self.fields]

    def rule_options(self) -> dict[str, Any]:
        """What was changed from the preset, as JSON values that `make_rules` takes."""
        data = self.cleaned_data
        options = {name: data[name] for name in (*CHOICES, "ace_attempts", "fixed_level") if data.get(name)}
        if data.get("tribute"):
            options["tribute"] = data["tribute"] == "yes"
        levels = [data.get(f"starting_level_{side}") or LEVELS[0] for side in (0, 1)]
        if set(levels) != {LEVELS[0]}:
            options["starting_levels"] = levels
        return options

    def rules(self) -> Rules:
        return make_rules(self.cleaned_data["preset"], self.rule_options())

    def clean(self) -> dict[str, Any] | None:
        if {"fixed_level", "starting_levels"} <= self.rule_options().keys():
            self.add_error(
                "fixed_level", gettext("Choose either starting levels or one level for every hand.")
            )
        return super().clean()
