import re
import unicodedata
from decimal import Decimal
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from core.forms import BoundedForm
from tournaments.models import Entry, Tournament
from tournaments.selectors.entries import with_members
from tournaments.series.models import Series
from tournaments.series.selectors import Row, SeriesTable
from tournaments.series.services import SETTINGS
from tournaments.wording.labels import points_text


class EventsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    widget = forms.CheckboxSelectMultiple

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError:  # An id that is too large for SQLite.
            raise forms.ValidationError(self.error_messages["invalid_list"], "invalid_list") from None

    def label_from_instance(self, obj: Tournament) -> str:
        return f"{obj.date.isoformat()} {obj.name}"


class SeriesForm(BoundedForm):
    """Its fields are the model's. The service checks them together."""

    tournaments = EventsField(Tournament.objects.none(), label=_("Events that count"), required=False)
    _AT_FIRST_SIGHT = ("name", "ranks", "points_from", "place_points", "best", "tournaments")
    _QUALIFYING = ("qualify_top", "qualify_each", "pass_down")

    def __init__(self, data: Any, series: Series) -> None:
        initial = {name: getattr(series, name) for name in SETTINGS}
        initial["place_points"] = " ".join(points_text(Decimal(each)) for each in series.place_points)
        initial["other_points"] = points_text(series.other_points)
        initial["tournaments"] = list(series.legs.values_list("tournament", flat=True)) if series.pk else []
        super().__init__(data, initial=initial)
        events = series.club.tournaments.filter(is_cancelled=False).exclude(pk=series.final_id or 0)
        self.fields["tournaments"].queryset = events.only("name", "date", "club")  # type: ignore[attr-defined]
        self.fields |= forms.fields_for_model(Series, list(SETTINGS))
        self.fields["place_points"] = forms.CharField(
            label=self.fields["place_points"].label, required=False, max_length=8000
        )
        self.fields["slug"].required = False
        self.can_qualify = bool(series.qualify_top or series.qualify_each)

    def clean_place_points(self) -> list[str]:
        words = re.findall(r"[^\s,;、/]+", unicodedata.normalize("NFKC", self.cleaned_data["place_points"]))
        if not all(re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", word) for word in words):
            raise forms.ValidationError(_("Type numbers with spaces between them, such as 10 8 6 5."))
        return words

    @property
    def parts(self) -> dict[str, list[forms.BoundField]]:
        rest = [name for name in SETTINGS if name not in self._AT_FIRST_SIGHT + self._QUALIFYING]
        names = {"first": self._AT_FIRST_SIGHT, "qualifying": self._QUALIFYING, "rest": rest}
        return {part: [self[name] for name in each] for part, each in names.items()}


class AdjustmentForm(BoundedForm):
    points = forms.DecimalField(
        label=pgettext_lazy("series", "Points"),
        max_digits=8,
        decimal_places=2,
        help_text=_("With a minus sign to take points away."),
    )
    reason = forms.CharField(
        label=_("Reason"), max_length=200, help_text=_("Whoever sees the table sees this.")
    )


class FinalForm(BoundedForm):
    rows = forms.MultipleChoiceField(label=_("Who plays the final"), widget=forms.CheckboxSelectMultiple)
    tournament = forms.ModelChoiceField(
        Tournament.objects.none(),
        label=pgettext_lazy("series", "Event"),
        required=False,
        empty_label=_("A new one, like the latest event"),
    )
    carry = forms.DecimalField(
        label=_("Share of their points that they start with"),
        min_value=0,
        max_value=1,
        decimal_places=4,
        help_text=_("From 0 to 1. Half is 0.5."),
    )
    partners = forms.ChoiceField(
        label=_("Partners, in a final for pairs"),
        choices=[("balanced", _("The best with the last")), ("in_order", _("The first with the second"))],
    )

    def __init__(self, data: Any, table: SeriesTable) -> None:
        series, rows = table.series, table.rows
        final = series.final if series.final and not series.final.is_cancelled else None
        entered = _entered_in(final, rows) if final else set()
        ticked = entered or {row.id for row in rows if row.has_qualified}
        # The list scrolls, and an event's winner may be far down the table.
        rows.sort(key=lambda row: not (row.has_qualified or row.id in ticked))
        initial = {
            "rows": [row.id for row in rows if row.id in ticked],
            "tournament": series.final_id,
            # Asked for again, or an unnoticed 0 would wipe the points that were brought in.
            "carry": None if entered else 0,
        }
        super().__init__(data, initial=initial)
        self.fields["rows"].choices = [  # type: ignore[attr-defined]
            (row.id, f"{row.rank or '–'}. {row.name} ({points_text(row.points)}) {row.qualification}")
            for row in rows
        ]
        self.fields["rows"].help_text = (
            _("Already in the final, and ticked: %(count)s.")
            if entered
            else _("Qualified, and ticked: %(count)s.")
        ) % {"count": len(ticked)}
        events = series.club.tournaments.filter(
            Q(status="upcoming") | Q(pk=series.final_id), is_cancelled=False
        )
        field = self.fields["tournament"]
        field.queryset = events.exclude(legs__series=series)  # type: ignore[attr-defined]
        if final:
            field.empty_label = None  # type: ignore[attr-defined]
        if series.ranks != Series.Ranks.PLAYERS:
            del self.fields["partners"]


def _entered_in(final: Tournament, rows: list[Row]) -> set[str]:
    entries = with_members(final.entries.exclude(status=Entry.Status.WITHDRAWN))
    people = {player.user_id for entry in entries for player in entry.members}
    return {row.id for row in rows if row.people and all(each.pk in people for each in row.people)}


class PastEventForm(BoundedForm):
    name = forms.CharField(label=_("The event's name, if the sheet has none"), max_length=100, required=False)
    day = forms.DateField(label=_("Its date"), required=False, widget=forms.DateInput({"type": "date"}))
