"""Noticing what a step does to a tournament's rows, so that no service has to say how to undo it."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar, TypeVar

from django.apps import apps
from django.db import models
from django.dispatch import Signal

Values = dict[str, Any]
"""Some or all of a row's columns, by attribute name."""

_Row = TypeVar("_Row", bound="Recorded")

unrecorded_write = Signal()
"""Sent by a model that is written outside any step. The tests fail on it."""


@dataclass
class Capture:
    """What the step under way has done so far. `services.steps.recording` opens and stores it."""

    tournament_id: int
    # What each row held before the step first wrote to it. None for a row that the step added.
    before: dict[type["Recorded"], dict[int, Values | None]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    # The append-only records that it has made, and the id that they carry.
    records: list[models.Model] = field(default_factory=list)
    step_id: int | None = None
    roles_checked: set[str] = field(default_factory=set)

    def keep(self, model: type["Recorded"], pk: int, values: Values) -> None:
        if (kept := self.before[model].get(pk, {})) is not None:
            self.before[model][pk] = values | kept

    def keep_rows(self, rows: "models.QuerySet[Any]", columns: Collection[str]) -> None:
        for pk, values in read_rows(rows, columns).items():
            self.keep(rows.model, pk, values)

    def note_added(self, model: type["Recorded"], pks: Iterable[int]) -> None:
        for pk in pks:
            self.before[model].setdefault(pk, None)


capturing: ContextVar[Capture | None] = ContextVar("capturing", default=None)


class RecordedQuerySet(models.QuerySet[_Row]):
    """`bulk_update` goes through `update`, and deletions send `pre_delete`."""

    def update(self, **values: Any) -> int:
        if (columns := _columns_named(self.model, values)) and (capture := _capture_of(self.model)):
            capture.keep_rows(self, columns)
        return super().update(**values)

    def bulk_create(self, objs: Iterable[_Row], batch_size: int | None = None) -> list[_Row]:  # type: ignore[override]
        """Without the options for conflicts, which would hide which rows are new."""
        created = super().bulk_create(objs, batch_size)
        if created and (capture := _capture_of(self.model)):
            capture.note_added(self.model, (row.pk for row in created))
        return created


class Recorded(models.Model):
    """A row of one tournament. Write it only under `locked_tournament`, and its changes can be undone."""

    # Columns that are no part of any step.
    UNRECORDED: ClassVar[tuple[str, ...]] = ()

    objects = RecordedQuerySet.as_manager()

    class Meta:
        abstract = True
        base_manager_name = "objects"

    def save(self, **options: Any) -> None:
        model, named = type(self), options.get("update_fields")
        columns = columns_of(model) if named is None else _columns_named(model, named)
        capture = _capture_of(model) if columns else None
        if capture and self.pk is not None:
            capture.keep_rows(model.objects.filter(pk=self.pk), columns)
        super().save(**options)
        if capture:
            capture.note_added(model, [self.pk])

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        # This object may be older than its row.
        if capture := capturing.get():
            capture.keep_rows(type(self).objects.filter(pk=self.pk), columns_of(type(self)))
        return super().delete(*args, **options)


def keep_deleted(sender: type[Recorded], instance: Recorded, **kwargs: Any) -> None:
    if capture := _capture_of(sender):
        capture.keep(sender, instance.pk, {name: getattr(instance, name) for name in columns_of(sender)})


@cache
def recorded_models() -> dict[str, type[Recorded]]:
    """By label."""
    return {model._meta.label_lower: model for model in apps.get_models() if issubclass(model, Recorded)}


@cache
def columns_of(model: type[Recorded]) -> dict[str, "models.Field[Any, Any]"]:
    return {
        each.attname: each
        for each in model._meta.concrete_fields
        if not each.primary_key and each.name not in model.UNRECORDED
    }


def read_rows(rows: "models.QuerySet[Any]", columns: Collection[str]) -> dict[int, Values]:
    found = rows.order_by().values_list("pk", *columns)
    return {pk: dict(zip(columns, values, strict=True)) for pk, *values in found}


def _columns_named(model: type[Recorded], names: Iterable[str]) -> list[str]:
    named = set(names)
    return [column for column, each in columns_of(model).items() if column in named or each.name in named]


def _capture_of(model: type[Recorded]) -> Capture | None:
    if (capture := capturing.get()) is None:
        unrecorded_write.send(model)
    return capture
