"""The settings page for the stages, and for the kind of event."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.console.forms.group import SettingsGroup
from tournaments.console.forms.outline import KIND_COLUMNS, kind_fields, kind_settings
from tournaments.console.forms.stages import StageList
from tournaments.formats.errors import PlanError
from tournaments.formats.plan_json import read_plan
from tournaments.models import Format, Tournament
from tournaments.selectors.forecast import entry_counts
from tournaments.services.tournaments import SHAPE_EVERY_DRAW, fixed_keys
from tournaments.wording.errors import in_stage
from tournaments.wording.stage_summary import stage_summary


class FormatForm(SettingsGroup):
    title = _("Format and stages")
    template = "console/settings/format.html"
    columns = (*KIND_COLUMNS, "seed")

    def __init__(self, tournament: Tournament, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(tournament, data)
        fixed, saved = fixed_keys(tournament), tournament.stage_plans
        # A page that was locked sends none of these, though its draw may have been discarded since.
        if fixed or (data is not None and "is_online" not in data):
            self._lock_kind(data or {})
        # Scoring is left out: it has a page of its own, which may be open beside this one.
        shape = [
            [stage | {"scoring": None} for stage in tournament.plan],
            [sorted(each) for each in fixed.values()],
        ]
        self.plan_seen = hashlib.sha256(json.dumps(shape, sort_keys=True).encode()).hexdigest()
        self._is_stale = data is not None and data.get("plan_seen") != self.plan_seen
        self.stages = as_saved = StageList.of(saved)
        if data is not None:
            self.stages = StageList.posted(data)
            for key in () if self._is_stale else self.stages.texts.keys() & as_saved.texts.keys():
                self.stages.texts[key]["kept"] = as_saved.texts[key]["kept"]
        self.stages.lock(fixed)
        self.stages.rearrange(data.get("action", "") if data else "")
        self.stages.bind(
            saved,
            tournament.date,
            has_divisions=any(entry_counts(tournament)),
            is_duplicate=bool(self["is_duplicate"].value()),
        )

    def prepare(self) -> None:
        self.fields |= kind_fields()
        self.initial["has_teams"] = self.tournament.format == Format.TEAM

    def _lock_kind(self, data: Mapping[str, Any]) -> None:
        """A value that a page from before the draw sends is refused, and not dropped in silence."""
        for name in (*SHAPE_EVERY_DRAW, "has_teams"):
            self.fields[name].disabled = name not in data
        self.fields["is_online"].help_text = gettext("This is fixed from the first draw on.")

    def clean(self) -> None:
        if self._is_stale:
            plan = self.tournament.stage_plans
            message = gettext(
                "Since this page was opened, the stages have been changed or one has begun. "
                "Yours are not saved yet: check them and save again. The saved ones are: %(stages)s"
            )
            saved = " ".join(in_stage(stage.number, stage_summary(stage, plan)) for stage in plan)
            self.add_error(None, message % {"stages": saved})
        for band in self.tournament.bands:
            if band.stage and str(band.stage) not in self.stages.texts:
                message = gettext(
                    "The award “%(prize)s” is for a stage that you removed. Change the award first."
                )
                self.add_error(None, message % {"prize": band.name})

    def changes(self, plan: list[dict[str, Any]]) -> dict[str, Any]:
        """Stages that are as they were are left out, so that a format stays a format."""
        cleaned = self.cleaned_data if self.is_bound else self.initial
        changes = kind_settings(cleaned) | {"seed": cleaned["seed"]}
        if cleaned["is_duplicate"]:
            changes["scoring"] = {}
        if cleaned["has_teams"] != self.initial["has_teams"] or not self._is_saved(plan):
            return changes | {"plan": plan, "prizes": self.stages.renumbered(self.tournament.prizes)}
        del changes["format"]
        return changes

    def _is_saved(self, plan: list[dict[str, Any]]) -> bool:
        try:
            return read_plan(plan) == self.tournament.stage_plans
        except PlanError:
            return False
