from collections.abc import Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any, TypeVar
from uuid import UUID

from django.db import models

from core.append_only import AppendOnlyModel
from tournaments.models.recorded import Recorded, Values, capturing, columns_of
from tournaments.models.tournament import Tournament

_Record = TypeVar("_Record", bound="StepRecord")
_KEPT_AS_TEXT = (date, time, timedelta, Decimal, UUID)


class Step(models.Model):
    """What one transaction did to a tournament. Its lines in the history say who did it, and why.

    It is not append-only, because its values may hold a name that has to be erased.
    """

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="steps")
    # {model's label: {id: [before, after]}}. Null is no row. A changed row has the columns that differ.
    changes = models.JSONField(default=dict)
    removes_rows = models.BooleanField(default=False)
    # The line that names it, if it is one that can be undone.
    line = models.ForeignKey("Decision", models.PROTECT, null=True, related_name="+", db_index=False)
    # A referee could have taken it, and so may undo it.
    is_for_referees = models.BooleanField(default=False)
    undone_by = models.ForeignKey("Decision", models.PROTECT, null=True, related_name="steps_undone")

    class Meta:
        indexes = [
            models.Index(
                fields=["tournament", "id"],
                name="standing_steps",
                condition=models.Q(line__isnull=False, undone_by=None),
            )
        ]

    def __str__(self) -> str:
        return f"step {self.pk}"

    def rows(self, model: type[Recorded]) -> Iterator[tuple[int, Values | None, Values | None]]:
        """The id, and the values before and after, of each row of that model that it wrote."""
        for pk, (before, after) in self.changes.get(model._meta.label_lower, {}).items():
            yield int(pk), before, after


def as_stored(values: Values) -> Values:
    # Django's own encoder would drop the microseconds.
    return {name: str(value) if isinstance(value, _KEPT_AS_TEXT) else value for name, value in values.items()}


def from_stored(model: type[Recorded], values: Values) -> Values:
    """Leaves out any column that the model no longer has."""
    columns = columns_of(model)
    return {
        name: columns[name].to_python(value) if isinstance(value, str) else value
        for name, value in values.items()
        if name in columns
    }


class _Standing(models.Manager[_Record]):
    def get_queryset(self) -> models.QuerySet[_Record]:
        return super().get_queryset().filter(step__undone_by__isnull=True)


class StepRecord(AppendOnlyModel):
    """It stays when its step is undone, but only `with_undone` finds it. A join finds it too.

    What it points at may go with that step, so its keys to such rows have no constraint, and DO_NOTHING.
    """

    step = models.ForeignKey(Step, models.PROTECT, null=True, related_name="+", editable=False)

    objects = _Standing()
    with_undone = models.Manager()

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        if (capture := capturing.get()) and self.falls_with_its_step:
            capture.step_id = capture.step_id or Step.objects.create(tournament_id=capture.tournament_id).pk
            self.step_id = capture.step_id
            capture.records.append(self)
        super().save(**options)

    @property
    def falls_with_its_step(self) -> bool:
        return True
