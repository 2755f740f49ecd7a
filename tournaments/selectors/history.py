"""A tournament's history as sentences. It has unmasked names and free text, so it is for officials."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from core.bounds import YEARS
from tournaments.formats.results import Result
from tournaments.models import Decision, Entry, Pairing, Player, ResultRecord, Step, Tournament
from tournaments.models.recorded import Recorded, columns_of
from tournaments.selectors.entries import with_members
from tournaments.selectors.steps import removed_rows
from tournaments.wording.history import SENTENCES, value_text
from tournaments.wording.labels import penalty_text, result_text
from tournaments.wording.prizes import listed

# Their sentences do not say what changed into what.
_WITH_VALUES: dict[str, type[Recorded]] = {"settings_changed": Tournament, "entry_changed": Entry}


@dataclass(frozen=True, slots=True)
class HistoryLine:
    """`author` is None for what happened by itself, and `step` for what release 0.1.0 stored."""

    at: datetime
    author: User | None
    kind: str
    text: str
    reason: str
    id: int
    step: int | None
    can_be_undone: bool
    undone_by: int | None
    # A label, with the value before and the value after.
    values: list[tuple[str, str, str]]

    @property
    def is_undone(self) -> bool:
        return self.undone_by is not None


def decisions_of(tournament: Tournament) -> QuerySet[Decision]:
    """Newest first, with those that were undone. Filter or paginate it, then call `describe`."""
    return Decision.with_undone.filter(tournament=tournament).select_related("author", "note").order_by("-pk")


def describe(
    tournament: Tournament, decisions: Iterable[Decision], *, as_public: bool = False
) -> list[HistoryLine]:
    """`as_public` masks the names in each line's `text`."""
    decisions = list(decisions)
    texts = sentences(tournament, decisions, as_public=as_public)
    ids = {decision.step_id for decision in decisions if decision.step_id}
    steps = Step.objects.defer("changes").in_bulk(ids)
    steps |= Step.objects.in_bulk({each.step_id for each in decisions if each.kind in _WITH_VALUES} & ids)
    lines = []
    for decision, text in zip(decisions, texts, strict=True):
        step = steps.get(decision.step_id)
        lines.append(
            HistoryLine(
                decision.at,
                decision.author,
                decision.kind,
                text,
                decision.reason,
                id=decision.pk,
                step=decision.step_id,
                can_be_undone=bool(step and step.line_id == decision.pk and not step.undone_by_id),
                undone_by=step.undone_by_id if step else None,
                values=_values(decision, step) if step else [],
            )
        )
    return lines


def sentences(tournament: Tournament, decisions: list[Decision], *, as_public: bool = False) -> list[str]:
    undone = Decision.with_undone.in_bulk(
        {each.detail["line"] for each in decisions if "line" in each.detail}
    )

    def ids(*keys: str) -> set[int]:
        return {
            each.detail[key] for each in (*decisions, *undone.values()) for key in keys if key in each.detail
        }

    entries = _entry_names(tournament, ids("entry", "other"), as_public)
    players = _player_names(tournament, ids("incoming", "outgoing"), as_public)
    results = _results(ids("result", "previous"))

    def shown(key: str, value: Any) -> object:
        match key:
            case "entry" | "other":
                return entries.get(value) or _("a deleted entry")
            case "incoming" | "outgoing":
                return players.get(value, "?")
            case "result" | "previous":
                return result_text(results[value])
            case "line":
                return sentence(undone[value])
            case "time":
                at = datetime.fromisoformat(value)
                # Earlier releases took times so far off that they cannot change zones.
                return f"{at.astimezone(tournament.zone) if at.year in YEARS else at:%Y-%m-%d %H:%M}"
            case "settings":
                labels = {field.name: str(field.verbose_name) for field in Tournament._meta.fields}
                labels["awards"] = labels["prizes"]  # Its name in older histories.
                return listed(labels.get(name, name) for name in value)
        return value

    def sentence(decision: Decision) -> str:
        blanks = {key: shown(key, value) for key, value in decision.detail.items()}
        if decision.kind == "penalised":
            amounts = (Decimal(decision.detail[kind]) for kind in ("match_points", "level_points"))
            blanks["points"] = penalty_text(tournament.scheme, *amounts)
        return SENTENCES[decision.kind] % blanks

    return [sentence(decision) for decision in decisions]


def _entry_names(tournament: Tournament, ids: set[int], as_public: bool) -> dict[int, str]:
    """An entry that is gone has the name that it had last."""
    entries = {entry.pk: entry for entry in with_members(Entry.objects.filter(pk__in=ids))} if ids else {}
    if gone := ids - entries.keys():
        players = [each for each in _removed_players(tournament) if each.entry_id in gone]
        for _tournament, pk, values in removed_rows(tournament.steps.order_by("pk"), Entry):
            if pk in gone:
                entries[pk] = Entry(pk=pk, name=values["name"])
                entries[pk].hold_players([player for player in players if player.entry_id == pk])
    return {pk: entry.public_name if as_public else str(entry) for pk, entry in entries.items()}


def _player_names(tournament: Tournament, ids: set[int], as_public: bool) -> dict[int, str]:
    players = Player.objects.select_related("user").in_bulk(ids)
    if gone := ids - players.keys():
        players |= {player.pk: player for player in _removed_players(tournament) if player.pk in gone}
    return {pk: player.public_name if as_public else str(player) for pk, player in players.items()}


def _removed_players(tournament: Tournament) -> list[Player]:
    rows = {pk: row for _tournament, pk, row in removed_rows(tournament.steps.order_by("pk"), Player)}
    users = User.objects.in_bulk({row["user_id"] for row in rows.values()} - {None})
    return [
        Player(
            pk=pk, entry_id=row["entry_id"], user=users.get(row["user_id"]), is_replaced=row["is_replaced"]
        )
        for pk, row in sorted(rows.items(), key=lambda found: found[1]["position"])
    ]


def _results(ids: set[int]) -> dict[int, Result]:
    """A board's score stays sealed until its round is complete, and for good if the draw is undone."""
    records = ResultRecord.with_undone.in_bulk(ids)
    tables = [record.pairing_id for record in records.values() if record.boards]
    complete = Pairing.objects.filter(pk__in=tables).exclude(round__completed_at=None)
    shown = set(complete.values_list("pk", flat=True))
    return {
        pk: record.sealed if record.boards and record.pairing_id not in shown else record.unsealed
        for pk, record in records.items()
    }


def _values(decision: Decision, step: Step) -> list[tuple[str, str, str]]:
    if (model := _WITH_VALUES.get(decision.kind)) is None:
        return []
    return [
        (str(field.verbose_name), value_text(field, before[name]), value_text(field, after[name]))
        for pk, before, after in step.rows(model)
        if before and after and pk == decision.detail.get("entry", pk)
        for name, field in columns_of(model).items()
        if name in before
        and name in decision.detail.get("settings", [name])
        and not isinstance(before[name], list | dict)
    ]
