"""Reading the record of a tournament's steps, and checking it for `verify`."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from tournaments.models import Decision, Player, Step, Tournament
from tournaments.models.recorded import Recorded, Values, columns_of, read_rows, recorded_models
from tournaments.models.steps import as_stored


def standing_steps(tournament: Tournament) -> QuerySet[Step]:
    """Those that can be undone, newest first."""
    steps = tournament.steps.filter(line__isnull=False, undone_by=None)
    return steps.select_related("line").order_by("-pk")


def latest_step(tournament: Tournament) -> Step | None:
    """The one that Undo takes back, without its values."""
    return standing_steps(tournament).defer("changes").first()


def last_unrecorded_line(tournament: Tournament) -> Decision | None:
    """The last that release 0.1.0 stored, with no values. Nothing goes back past it."""
    return tournament.decisions.filter(step=None).order_by("pk").last()


def removed_rows(steps: QuerySet[Step], model: type[Recorded]) -> Iterator[tuple[int, int, Values]]:
    """The tournament's id, and the id and last values, of each row that one of these steps removed."""
    for step in steps.filter(removes_rows=True, changes__has_key=model._meta.label_lower).iterator():
        for pk, before, after in step.rows(model):
            if before and after is None:
                yield step.tournament_id, pk, before


def entries_ever_joined(person: User) -> dict[int, int]:
    """The tournament's id by the entry's, also for entries that are gone. It reads many steps."""
    entries = dict(person.places.values_list("entry", "entry__tournament"))
    for tournament_id, _pk, player in removed_rows(Step.objects.all(), Player):
        if player["user_id"] == person.pk:
            entries[player["entry_id"]] = tournament_id
    return entries


def rows_of(tournament_ids: Collection[int], model: type[Recorded]) -> QuerySet[Any]:
    return model.objects.filter(**{f"{_way_to_tournament(model)}__in": tournament_ids})


@cache
def _way_to_tournament(model: type[Recorded]) -> str:
    if model is Tournament:
        return "pk"
    return next(
        f"{field.name}__{_way_to_tournament(field.related_model)}"
        for field in columns_of(model).values()
        if not field.null
        and isinstance(field.related_model, type)
        and issubclass(field.related_model, Recorded)
    )


def record_discrepancies() -> Iterator[str]:
    """Takes no lock, so that it can run during play: a tournament that changes is looked at again."""
    for pk in list(Tournament.objects.order_by("pk").values_list("pk", flat=True)):
        while True:
            tournament = Tournament.objects.get(pk=pk)
            found = [f"tournament {tournament.slug}: {what}" for what in _differences(tournament)]
            if not found or Tournament.objects.filter(pk=pk, settled_version=tournament.settled_version):
                break
        yield from found


def _differences(tournament: Tournament) -> Iterator[str]:
    """Each step must find what the one before it left, and the last must have left what is there."""
    known: dict[type[Recorded], dict[int, Values | None]] = defaultdict(dict)
    is_whole = False
    for step in tournament.steps.order_by("pk").iterator():
        is_whole = is_whole or any(before is None for _pk, before, _after in step.rows(Tournament))
        for model in recorded_models().values():
            for pk, before, after in step.rows(model):
                left = known[model].get(pk, before)
                yield from _compared(model, pk, left, before, f"before {step}")
                known[model][pk] = after and (left or {}) | after
    for model in recorded_models().values():
        now = read_rows(rows_of([tournament.pk], model), columns_of(model))
        for pk in sorted(known[model].keys() | (now.keys() if is_whole else set())):
            present = as_stored(now[pk]) if pk in now else None
            yield from _compared(model, pk, known[model].get(pk), present, "now")


def _compared(
    model: type[Recorded], pk: int, recorded: Values | None, found: Values | None, when: str
) -> Iterator[str]:
    row = f"{model._meta.model_name} {pk}"
    if recorded is None or found is None:
        if recorded is not found:
            yield f"{row} is {'missing' if recorded else 'there'} {when}, unlike in the record of steps"
        return
    for name in sorted(recorded.keys() & found.keys()):
        if recorded[name] != found[name]:
            yield f"{row} has {name} {found[name]!r} {when}, but the record of steps gives {recorded[name]!r}"
