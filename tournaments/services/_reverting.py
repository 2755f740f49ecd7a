"""Putting rows back as they were before some steps. The caller holds the lock."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from django.db import connection
from django.db.models import UniqueConstraint

from tournaments.models import Step, Tournament
from tournaments.models.recorded import Recorded, Values, capturing, columns_of, recorded_models
from tournaments.models.steps import from_stored


class Reversal:
    """The writes that take these steps back, newest first. Columns that they left alone stay as they are."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self.removed: dict[type[Recorded], set[int]] = defaultdict(set)
        self.changed: dict[type[Recorded], dict[int, Values]] = defaultdict(dict)
        self.restored: dict[type[Recorded], dict[int, Values]] = defaultdict(dict)
        for step in steps:
            for model in recorded_models().values():
                for pk, before, after in step.rows(model):
                    self._add(model, pk, before and from_stored(model, before), was_removed=after is None)

    def _add(self, model: type[Recorded], pk: int, before: Values | None, *, was_removed: bool) -> None:
        if before is None:
            self.changed[model].pop(pk, None)
            if self.restored[model].pop(pk, None) is None:
                self.removed[model].add(pk)
        elif was_removed or pk in self.restored[model]:
            self.restored[model].setdefault(pk, {}).update(before)
        else:
            self.changed[model].setdefault(pk, {}).update(before)

    def touches(self, model: type[Recorded]) -> bool:
        return bool(self.removed[model] or self.changed[model] or self.restored[model])

    def rows_changing(self, model: type[Recorded], *columns: str) -> set[int]:
        return {pk for pk, values in self.changed[model].items() if not values.keys().isdisjoint(columns)}

    def apply(self) -> None:
        """Foreign keys are checked at the commit, so only unique columns and PROTECT set the order."""
        models = list(recorded_models().values())
        lifted = {model: self._lift_rows_that_may_clash(model) for model in models}
        for model in models:
            _update(model, {pk: row for pk, row in self.changed[model].items() if pk not in lifted[model]})
        for model in sorted(models, key=_depth, reverse=True):
            if self.removed[model]:
                model.objects.filter(pk__in=self.removed[model]).delete()
        for model in models:
            rows = [model(**values | {"pk": pk}) for pk, values in self.restored[model].items()]
            if rows or lifted[model]:
                model.objects.bulk_create([*rows, *lifted[model].values()])

    def _lift_rows_that_may_clash(self, model: type[Recorded]) -> dict[int, Recorded]:
        """Two rows cannot exchange unique values by UPDATE. Takes them out, to be put in again."""
        unique = _unique_columns(model)
        moving = [
            pk for pk, row in self.changed[model].items() if any(row.get(name) is not None for name in unique)
        ]
        if model is Tournament or not moving or len(moving) + len(self.removed[model]) < 2:
            return {}
        found, capture = model.objects.filter(pk__in=moving), capturing.get()
        assert capture is not None
        capture.keep_rows(found, columns_of(model))
        rows = {row.pk: row for row in found}
        with connection.cursor() as cursor:
            # Not by the ORM, which would take along whatever points at them.
            table = connection.ops.quote_name(model._meta.db_table)
            cursor.executemany(f"DELETE FROM {table} WHERE id = %s", [[pk] for pk in rows])
        for pk, row in rows.items():
            for name, value in self.changed[model][pk].items():
                setattr(row, name, value)
        return rows


def _update(model: type[Recorded], rows: dict[int, Values]) -> None:
    """One query for all the rows that get the same values, as most do after a step that wrote many."""
    alike: dict[str, list[int]] = defaultdict(list)
    for pk, values in rows.items():
        alike[repr(values)].append(pk)
    singles: dict[tuple[str, ...], list[Recorded]] = defaultdict(list)
    for first, *others in alike.values():
        if others or len(rows) == 1:
            model.objects.filter(pk__in=[first, *others]).update(**rows[first])
        else:
            singles[tuple(rows[first])].append(model(**rows[first] | {"pk": first}))
    for columns, changed in singles.items():
        if columns:
            model.objects.bulk_update(changed, columns)


@cache
def _unique_columns(model: type[Recorded]) -> set[str]:
    constraints: Iterable[object] = model._meta.constraints
    together = {name for each in constraints if isinstance(each, UniqueConstraint) for name in each.fields}
    return {name for name, field in columns_of(model).items() if field.unique or field.name in together}


@cache
def _depth(model: type[Recorded]) -> int:
    """A row is deeper than any that it points at."""
    parents = {field.related_model for field in columns_of(model).values()} - {model}
    return max((_depth(each) + 1 for each in recorded_models().values() if each in parents), default=0)
