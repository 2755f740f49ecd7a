"""The pages of settings for prizes and for club totals."""

import json
import re
import unicodedata
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from tournaments.console.forms.group import SettingsGroup
from tournaments.formats.awards import Among, Band
from tournaments.formats.club_totals import By, ClubRule
from tournaments.formats.errors import SchemeError
from tournaments.wording.errors import error_text
from tournaments.wording.labels import points_text
from tournaments.wording.prizes import CLUB_METHODS, CLUB_TIES, TOO_FEW, club_rule_text, contest_name

_FEWEST_LINES = 5


class PrizesForm(SettingsGroup):
    title = pgettext_lazy("settings", "Awards")
    template = "console/settings/awards.html"
    columns = ("leavers_keep_prizes",)

    def prepare(self) -> None:
        bands = self.tournament.bands
        self._lines = range(max(_FEWEST_LINES, len(bands) + 3))
        units = [("places", _("places")), ("percent", _("per cent of the entries"))]
        contests = self._contests()
        for line in self._lines:
            self.fields[f"name_{line}"] = forms.CharField(
                label=pgettext_lazy("settings", "Award"), max_length=50, required=False
            )
            self.fields[f"size_{line}"] = forms.IntegerField(
                label=_("Goes to the next"), min_value=1, max_value=100_000, required=False
            )
            self.fields[f"unit_{line}"] = forms.ChoiceField(label=_("Counted in"), choices=units)
            self.fields[f"among_{line}"] = forms.ChoiceField(label=_("Among"), choices=contests)
            self.initial.update({f"unit_{line}": "places", f"among_{line}": contests[0][0]})
        for line, band in enumerate(bands):
            self.initial[f"name_{line}"] = band.name
            self.initial[f"size_{line}"] = band.places or band.percent
            self.initial[f"unit_{line}"] = "places" if band.places else "percent"
            self.initial[f"among_{line}"] = _key(band)

    def lines(self) -> list[list[forms.BoundField]]:
        return [
            [self[f"{part}_{line}"] for part in ("name", "size", "unit", "among")] for line in self._lines
        ]

    def clean(self) -> None:
        if self.errors:
            return
        for line in self._lines:
            name, size, unit, _among = self._line(line)
            if size and not name:
                self.add_error(f"name_{line}", gettext("Give the award a name."))
            elif name and not size:
                self.add_error(f"size_{line}", gettext("Say how many get this award."))
            elif name and unit == "percent" and size > 100:
                self.add_error(f"size_{line}", gettext("A percentage cannot be above 100."))

    def settings(self) -> dict[str, Any]:
        prizes = [
            {
                "name": name,
                unit: size,
                **dict(zip(("among", "only", "stage"), json.loads(among), strict=True)),
            }
            for name, size, unit, among in map(self._line, self._lines)
            if name
        ]
        return super().settings() | {"prizes": prizes}

    def _line(self, line: int) -> list[Any]:
        return [self.cleaned_data[f"{part}_{line}"] for part in ("name", "size", "unit", "among")]

    def _contests(self) -> list[tuple[str, str]]:
        """Only those that this tournament has."""
        plan, entries = self.tournament.stage_plans, self.tournament.entries
        whole = Band("", 1)
        bands = [whole]
        if any(stage.has_groups for stage in plan):
            bands.append(replace(whole, among=Among.GROUP))
        for among in (Among.DIVISION, Among.CATEGORY):
            names = set(entries.values_list(among.value, flat=True))
            names |= {stage.division for stage in plan if among == Among.DIVISION}
            if any(names) or among == Among.CATEGORY:
                bands += [replace(whole, among=among, only=name) for name in sorted(names | {""})]
        bands.append(replace(whole, among=Among.CLUBS))
        bands += [replace(whole, stage=stage.number) for stage in plan if len(plan) > 1]
        named = {_key(band): contest_name(self.tournament, band) for band in bands + self.tournament.bands}
        return list(named.items())


def _key(band: Band) -> str:
    return json.dumps(band.contest)


class ClubTotalsForm(SettingsGroup):
    title = _("Club totals")
    template = "console/settings/club_totals.html"

    def prepare(self) -> None:
        rule = self.tournament.club_rule
        self.fields |= {
            "is_live": forms.BooleanField(
                label=_("Show club totals during play: on the public page, the projector and the embed"),
                required=False,
            ),
            "by": forms.ChoiceField(label=_("A club's total"), choices=CLUB_METHODS),
            "points": forms.CharField(
                label=_("Points from first place down"), max_length=5000, required=False
            ),
            "best": forms.IntegerField(
                label=_("Entries of a club that count"),
                help_text=_("Its best-placed ones. Leave it empty to count them all."),
                min_value=1,
                max_value=1000,
                required=False,
            ),
            "then": forms.ChoiceField(label=_("Equal totals go by"), choices=CLUB_TIES),
            "too_few": forms.ChoiceField(label=_("A club with too few entries"), choices=TOO_FEW),
        }
        self.initial.update(rule.to_json() | {"points": " ".join(map(points_text, rule.points))})

    def method(self) -> str:
        return club_rule_text(self.tournament.club_rule)

    def clean(self) -> None:
        if self.errors:
            return
        given = dict(self.cleaned_data)
        points = re.findall(r"[^\s,;、]+", unicodedata.normalize("NFKC", given["points"]))
        given["points"] = points if given["by"] == By.PLACE_POINTS else None
        try:
            self._rule = ClubRule.from_json(given)
        except SchemeError as error:
            self.add_error(str(error.values["setting"]), error_text(error))

    def settings(self) -> dict[str, Any]:
        return {"club_totals": self._rule.to_json()}
