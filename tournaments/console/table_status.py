"""The status of each table of a round, with its alerts, for the dashboard."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from statistics import median_low

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.actors import Visitor
from games import clock
from games.hosts import host_of
from games.models import Match
from games.wording import level_text
from tournaments.models import Pairing, Round
from tournaments.referee.models import Case
from tournaments.referee.selectors import open_cases_by_pairing
from tournaments.scorekeeping.clocks import clocks_of
from tournaments.scorekeeping.models import TableClock
from tournaments.scorekeeping.selectors import SheetState, confirmed_on_one_phone, sheets_of
from tournaments.selectors.entries import entry_of
from tournaments.selectors.pairings import pairings_of

# A table is slow when it is this many hands behind the median of the tables still playing.
_HANDS_BEHIND = 2
# In a round with no clock, a result counts as missing once this share of the tables have reported.
_REPORTED_SHARE = 0.75


class AlertKind(IntEnum):
    """In order of urgency."""

    REFEREE = auto()
    DISPUTED = auto()
    LEAVING = auto()
    NOT_SEATED = auto()
    AWAY = auto()
    PAUSED = auto()
    MISSING = auto()
    UNCONFIRMED = auto()
    SLOW = auto()
    ONE_PHONE = auto()


@dataclass(frozen=True, slots=True)
class Alert:
    """`address` is the URL of the page on which an official can resolve it."""

    kind: AlertKind
    text: str
    address: str

    @property
    def is_urgent(self) -> bool:
        return self.kind <= AlertKind.AWAY


@dataclass(slots=True)
class TableStatus:
    pairing: Pairing
    levels: str = ""
    hand: int = 0
    address: str = ""
    alerts: list[Alert] = field(default_factory=list)


def table_statuses(round: Round) -> list[TableStatus]:
    """Tables with alerts, then those still playing, then the finished ones. Byes are left out."""
    pairings = [pairing for pairing in pairings_of(round) if pairing.table]
    cases, sheets = open_cases_by_pairing(round.tournament), sheets_of(round)
    tables = [
        _status(round, pairing, cases.get(pairing.pk, []), sheets.get(pairing.pk)) for pairing in pairings
    ]
    clocks = clocks_of(round)
    _flag_in_person_tables(round, tables, clocks)
    if round.has_started and not round.paused_at:
        _flag_late_tables(round, tables, clocks)
    for table in tables:
        table.alerts.sort(key=lambda alert: alert.kind)
    return sorted(tables, key=_urgency)


def add_table_links(official: Visitor, round: Round, tables: Sequence[TableStatus]) -> None:
    """Links each row to the online table if the official may open it, or else to the referee's page."""
    own = entry_of(official, round.tournament)
    match = next((table.pairing.match for table in tables if table.pairing.match), None)
    # The answer is the same for every table of a round.
    may_watch = match is not None and host_of(match).may_watch(match, official)
    for table in tables:
        pairing = table.pairing
        is_own = own is not None and any(own.pk in side for side in pairing.side_ids)
        if pairing.match and (may_watch or is_own):
            table.address = pairing.match.get_absolute_url()
        elif round.has_started and not is_own and not (own and round.is_sealed):
            table.address = _referees_page(round, pairing)


def _urgency(table: TableStatus) -> tuple[bool, int, bool]:
    worst = table.alerts[0].kind if table.alerts else 0
    return not table.alerts, worst, table.pairing.result is not None


def _status(round: Round, pairing: Pairing, cases: Sequence[Case], sheet: SheetState | None) -> TableStatus:
    table = TableStatus(pairing)
    for case in cases:
        kind = AlertKind.LEAVING if case.kind == Case.Kind.LEAVE else AlertKind.REFEREE
        text = f"{case.headline} · {case.get_status_display()}"
        table.alerts.append(Alert(kind, text, case.get_absolute_url()))
    if pairing.result:
        return table
    if pairing.match:
        summary = pairing.match.summary
        table.levels, table.hand = " : ".join(map(level_text, summary["levels"])), summary["hand"]
        if round.is_sealed:
            table.levels = ""  # Each board has its own level, and its score is secret.
        called = {alert.kind for alert in table.alerts}
        for kind, text in _online_alerts(round, pairing, pairing.match):
            if kind not in called:
                table.alerts.append(Alert(kind, text, _referees_page(round, pairing)))
    elif sheet:
        table.levels, table.hand = " : ".join(map(str, sheet.levels)), sheet.hand
        address = reverse("scorekeeping:table", args=[pairing.token])
        if sheet.is_disputed:
            table.alerts.append(Alert(AlertKind.DISPUTED, _("The result is disputed"), address))
        elif sheet.is_awaiting:
            table.alerts.append(Alert(AlertKind.UNCONFIRMED, _("The result awaits confirmation"), address))
    return table


def _online_alerts(round: Round, pairing: Pairing, match: Match) -> Iterator[tuple[AlertKind, str]]:
    summary = match.summary

    def names(seats: Sequence[int]) -> dict[str, str]:
        return {"names": " / ".join(str(pairing.seating[seat]) for seat in seats)}

    if match.is_over:
        yield AlertKind.MISSING, _("Result missing")
        return
    if summary["leave_request"] is not None:
        yield AlertKind.LEAVING, _("Asks to leave: %(names)s") % names([summary["leave_request"]])
    if summary["unready"]:
        yield AlertKind.NOT_SEATED, _("Not seated: %(names)s") % names(summary["unready"])
    if away := [seat for seat in summary["away"] if seat not in summary["unready"]]:
        yield AlertKind.AWAY, _("Away: %(names)s") % names(away)
    if idle := [seat for seat in summary["autopilot"] if seat not in summary["away"]]:
        yield AlertKind.AWAY, _("On autopilot: %(names)s") % names(idle)
    if summary["paused"] and not round.paused_at:
        yield AlertKind.PAUSED, _("This table is paused")
    elif not summary["paused"] and summary["ends_at"] and summary["ends_at"] < clock.now():
        yield AlertKind.SLOW, _("Playing on after time")


def _flag_in_person_tables(round: Round, tables: list[TableStatus], clocks: Mapping[int, TableClock]) -> None:
    doubtful = confirmed_on_one_phone(round)
    for table in tables:
        pairing, own_clock = table.pairing, clocks.get(table.pairing.pk)
        if pairing.pk in doubtful:
            text = _("Perhaps confirmed on the same phone")
            table.alerts.append(Alert(AlertKind.ONE_PHONE, text, _result_page(round, pairing)))
        elif own_clock and own_clock.paused_at and pairing.result is None:
            text = _("This table is paused")
            table.alerts.append(Alert(AlertKind.PAUSED, text, _referees_page(round, pairing)))


def _flag_late_tables(round: Round, tables: list[TableStatus], clocks: Mapping[int, TableClock]) -> None:
    playing = [table for table in tables if table.pairing.result is None]
    hands = [table.hand for table in playing if table.hand]
    usual = median_low(hands) if hands else 0
    most_are_in = len(playing) <= len(tables) * (1 - _REPORTED_SHARE)
    is_due = round.seconds_left == 0 if round.ends_at else most_are_in
    for table in playing:
        if table.hand and usual - table.hand >= _HANDS_BEHIND:
            text = _("Slow: most tables are on hand %(hand)s") % {"hand": usual}
            table.alerts.append(Alert(AlertKind.SLOW, text, _referees_page(round, table.pairing)))
        sent = any(alert.kind in (AlertKind.DISPUTED, AlertKind.UNCONFIRMED) for alert in table.alerts)
        has_time = table.pairing.pk in clocks and _has_time(round, clocks[table.pairing.pk])
        if is_due and table.pairing.match is None and not sent and not has_time:
            address = _result_page(round, table.pairing)
            table.alerts.append(Alert(AlertKind.MISSING, _("Result missing"), address))


def _has_time(round: Round, own_clock: TableClock) -> bool:
    return bool(own_clock.paused_at or (round.ends_at and round.ends_at + own_clock.extra > clock.moment()))


def _result_page(round: Round, pairing: Pairing) -> str:
    return reverse("console:result", args=[round.tournament.slug, pairing.pk])


def _referees_page(round: Round, pairing: Pairing) -> str:
    return reverse("referee:table", args=[round.tournament.slug, pairing.pk])
