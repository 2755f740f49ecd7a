"""Storing each step with its rows' values before and after. `undoing` takes steps back."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import QuerySet

from tournaments.models import Decision, Step, Tournament
from tournaments.models.recorded import (
    Capture,
    Recorded,
    Values,
    capturing,
    columns_of,
    read_rows,
    recorded_models,
)
from tournaments.models.steps import as_stored
from tournaments.selectors.steps import rows_of
from tournaments.wording.history import INCIDENTAL, UNDOINGS


@contextmanager
def recording(tournament_id: int) -> Iterator[Capture]:
    """What is written inside is one step, or part of the step that is under way. It needs the lock.

    A step that adds no line to the history, such as a call for the referee, is never undone.
    """
    capture = capturing.get()
    if capture and capture.tournament_id == tournament_id:
        made = len(capture.records)
        try:
            yield capture
        except BaseException:
            del capture.records[made:]  # They are rolled back, and the caller may go on.
            raise
        return
    capture = Capture(tournament_id)
    token = capturing.set(capture)
    try:
        yield capture
    finally:
        capturing.reset(token)
    _store(capture)


@contextmanager
def amending(tournament_id: int, step_id: int) -> Iterator[None]:
    """The changes to rows inside become part of the tournament's latest step, and are undone with it."""
    if (under_way := capturing.get()) and under_way.step_id == step_id:
        yield
        return
    capture = Capture(tournament_id)
    token = capturing.set(capture)
    try:
        yield
    finally:
        capturing.reset(token)
    step = Step.objects.get(pk=step_id)
    for model, kept in capture.before.items():
        for pk, (before, after) in _differences(model, kept).items():
            if before is None or after is None:
                raise ValueError("An amendment neither adds nor removes a row.")
            rows = step.changes.setdefault(model._meta.label_lower, {})
            first, last = rows.get(str(pk), ({}, {}))
            rows[str(pk)] = [None if first is None else before | first, last | after]
    step.save(update_fields=["changes"])


def note_role(role: str) -> None:
    """Undoing a step takes the role that taking it did."""
    if capture := capturing.get():
        capture.roles_checked.add(role)


def _store(capture: Capture) -> None:
    changes = {
        model._meta.label_lower: rows
        for model, before in capture.before.items()
        if (rows := _differences(model, before))
    }
    if not (changes or capture.step_id):
        return
    lines = [record for record in capture.records if isinstance(record, Decision)]
    has_effect = bool(changes) or len(capture.records) > len(lines)
    is_creation = capture.before[Tournament].get(capture.tournament_id, {}) is None
    can_be_undone = has_effect and not is_creation and not any(line.kind in UNDOINGS for line in lines)
    naming = [line for line in lines if line.kind not in INCIDENTAL] or lines[::-1]
    Step(
        pk=capture.step_id,
        tournament_id=capture.tournament_id,
        changes=changes,
        removes_rows=any(after is None for rows in changes.values() for _before, after in rows.values()),
        line=naming[0] if naming and can_be_undone else None,
        is_for_referees=capture.roles_checked == {"referee"},
    ).save()


def _differences(model: type[Recorded], before: dict[int, Values | None]) -> dict[int, list[Values | None]]:
    columns = {name for values in before.values() for name in values or columns_of(model)}
    now = read_rows(model.objects.filter(pk__in=before), columns)
    differences = {}
    for pk, old in before.items():
        new = now.get(pk)
        if old and new:
            old = {name: value for name, value in old.items() if value != new[name]}
            new = {name: new[name] for name in old}
        if old or new:
            differences[pk] = [old and as_stored(old), new and as_stored(new)]
    return differences


def rewrite(
    tournament_ids: Collection[int],
    model: type[Recorded],
    column: str,
    edit: Callable[[str], str],
    only: Collection[int] | None = None,
) -> None:
    """Edits a text in the rows and in every step, so that no undo brings it back. It needs the locks."""
    # Not by the model's own manager, which would make a step of it.
    rows: QuerySet[Any] = QuerySet(model).filter(pk__in=rows_of(tournament_ids, model).values("pk"))
    for pk, text in (rows if only is None else rows.filter(pk__in=only)).values_list("pk", column):
        if edit(text) != text:
            rows.filter(pk=pk).update(**{column: edit(text)})
    steps = Step.objects.filter(tournament__in=tournament_ids, changes__has_key=model._meta.label_lower)
    for step in list(steps):
        sides = [side for pk, *both in step.rows(model) if only is None or pk in only for side in both]
        edited = [side for side in sides if side and column in side and edit(side[column]) != side[column]]
        for side in edited:
            side[column] = edit(side[column])
        if edited:
            step.save(update_fields=["changes"])


def reserve_ids(**kwargs: Any) -> None:
    """Keeps a removed row's id from being given out again, since records name it and an undo may need it.

    Restoring a backup, or rebuilding a table on SQLite, sets the next id to the one after the last row.
    """
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    highest: dict[type[Recorded], int] = {}
    for step in Step.objects.filter(removes_rows=True).iterator():
        for model in recorded_models().values():
            highest[model] = max([highest.get(model, 0), *(pk for pk, *_values in step.rows(model))])
    with connection.cursor() as cursor:
        for model, pk in highest.items():
            table = model._meta.db_table
            if connection.vendor == "postgresql":
                sequence = "pg_get_serial_sequence(%s, 'id')"
                cursor.execute(
                    f"SELECT setval({sequence}, GREATEST(%s, nextval({sequence})))", [table, pk, table]
                )
            else:
                cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
                last = max(pk, cursor.fetchone()[0] or 0)
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])
