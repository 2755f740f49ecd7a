"""A tournament's history as sentences. It has unmasked names and free text, so it is for officials."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from tournaments.models import Decision, Entry, Player, ResultRecord, Tournament
from tournaments.selectors.entries import with_members
from tournaments.wording.history import SENTENCES
from tournaments.wording.labels import penalty_text


@dataclass(frozen=True, slots=True)
class HistoryLine:
    """`author` is None for what happened by itself."""

    at: datetime
    author: User | None
    kind: str
    text: str
    reason: str


def decisions_of(tournament: Tournament) -> QuerySet[Decision]:
    """Newest first. Filter or paginate it, then call `describe`."""
    return tournament.decisions.select_related("author", "note").order_by("-pk")


def describe(tournament: Tournament, decisions: Iterable[Decision]) -> list[HistoryLine]:
    decisions = list(decisions)

    def ids(*keys: str) -> set[int]:
        return {decision.detail[key] for decision in decisions for key in keys if key in decision.detail}

    entries = {entry.pk: entry for entry in with_members(Entry.objects.filter(pk__in=ids("entry", "other")))}
    players = Player.objects.select_related("user").in_bulk(ids("incoming", "outgoing"))
    results = ResultRecord.objects.select_related("pairing__round").in_bulk(ids("result", "previous"))

    def shown(key: str, value: Any) -> object:
        match key:
            case "entry" | "other":
                return entries.get(value) or _("a deleted entry")
            case "incoming" | "outgoing":
                return players.get(value, "?")
            case "result" | "previous":
                return results[value]
            case "time":
                return f"{datetime.fromisoformat(value).astimezone(tournament.zone):%Y-%m-%d %H:%M}"
            case "settings":
                labels = {field.name: str(field.verbose_name) for field in Tournament._meta.fields}
                labels["awards"] = labels["prizes"]  # Its name in older histories.
                return ", ".join(labels.get(name, name) for name in value)
        return value

    def sentence(decision: Decision) -> str:
        blanks = {key: shown(key, value) for key, value in decision.detail.items()}
        if decision.kind == "penalised":
            amounts = (Decimal(decision.detail[kind]) for kind in ("match_points", "level_points"))
            blanks["points"] = penalty_text(tournament.scheme, *amounts)
        return SENTENCES[decision.kind] % blanks

    return [
        HistoryLine(decision.at, decision.author, decision.kind, sentence(decision), decision.reason)
        for decision in decisions
    ]
