"""The fields of the Scoring page that each stand for one setting, or for one number of it."""

import re
import unicodedata
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.formats.results import ACE_NUMBER, HIGHEST_NUMBER
from tournaments.formats.scheme import Basis
from tournaments.wording.scoring import EQUAL_LEVELS

MATCH_POINTS = {"win": _("For a win"), "draw": _("For a drawn match"), "loss": _("For a loss")}
UNPLAYED = {
    "bye": _("For a bye"),
    "forfeit_win": _("When the opponents forfeit"),
    "forfeit_loss": _("For the side that forfeits"),
    "both_absent": _("When both sides are absent"),
    "sat_out": _("For a round sat out"),
}
SHARES = {
    "level_total": _("Shared between the two sides"),
    "level_base": _("The winner starts from"),
    "level_step": _("Added for each level of the lead"),
}
HAND_VALUES = {
    "hand_value_0": _("A hand won with the partner second"),
    "hand_value_1": _("A hand won with the partner third"),
    "hand_value_2": _("A hand won with the partner last"),
}
PENALTIES = {
    "level_penalties": _("Penalties on offer, in level points"),
    "match_penalties": _("Penalties on offer, in match points"),
}
_BASES = [
    (Basis.LEVELS.value, _("The levels reached")),
    (Basis.HAND_POINTS.value, _("Points for each hand, all at one level")),
]


def setting_fields() -> dict[str, forms.Field]:
    by_levels: dict[str, forms.Field] = {
        **{name: _points(label) for name, label in SHARES.items()},
        "level_cap": _flag(_("The winner gets at most the total, so the loser never goes below 0")),
        "highest_level": forms.IntegerField(
            label=_("Play goes on past A, up to level"),
            help_text=_("A is 14, and the next level is 15. Leave it empty if passing A wins the match."),
            min_value=ACE_NUMBER + 1,
            max_value=HIGHEST_NUMBER,
            required=False,
        ),
    }
    by_hands = {name: count_field(label) for name, label in HAND_VALUES.items()}
    by_hands["hand_count"] = count_field(_("Hands in a match"), help_text=_("0 for any number."))
    return {
        "basis": forms.ChoiceField(label=_("A match is decided by"), choices=_BASES),
        "equal_levels": forms.ChoiceField(
            label=_("When the sides finish level"),
            choices=[(way.value, label) for way, label in EQUAL_LEVELS.items()],
        ),
        "extra_hand_counts": _flag(_("The extra hand adds to the score, as well as naming the winner")),
        **{name: _points(label) for name, label in (MATCH_POINTS | UNPLAYED).items()},
        **{f"level_{name}": _points(label) for name, label in UNPLAYED.items()},
        **{name: shown_when(field, "basis", Basis.LEVELS) for name, field in by_levels.items()},
        **{name: shown_when(field, "basis", Basis.HAND_POINTS) for name, field in by_hands.items()},
        "bye_is_win": _flag(_("A bye counts among the wins")),
        "forfeit_limit": count_field(_("Forfeits that remove an entry"), help_text=_("0 for never.")),
        "forfeits_in_a_row": count_field(_("Or so many in a row"), help_text=_("0 for never.")),
        "strike_out_leavers": _flag(
            _("In a round robin, strike out the results of an entry that leaves before playing half")
        ),
        "replace_qualifiers": _flag(_("When a qualifier withdraws, the next in the table takes its place")),
        **{name: _AmountsField(label=label, required=False) for name, label in PENALTIES.items()},
    }


def shown_when(field: forms.Field, other: str, *choices: str) -> forms.Field:
    """Has scoring.js show the field only while the `other` one has one of these choices."""
    field.widget.attrs["data-when"] = " ".join((other, *choices))
    return field


def count_field(label: Any, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=0, max_value=1000, **options)


def _points(label: Any) -> forms.DecimalField:
    return forms.DecimalField(label=label, min_value=-1000, max_value=1000, decimal_places=2)


def _flag(label: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


class _AmountsField(forms.CharField):
    """Such as "0.5, 1, 2"."""

    def clean(self, value: Any) -> list[Decimal]:
        words = re.findall(r"[^\s,;、]+", unicodedata.normalize("NFKC", super().clean(value)))
        amount = forms.DecimalField(min_value=Decimal("0.01"), max_value=1000, decimal_places=2)
        return [amount.clean(word) for word in words]
