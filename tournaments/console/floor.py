"""Every table of a round as the dashboard shows it, with trouble first."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from statistics import median_low

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.actors import Visitor
from games import clock
from games.hosts import host_of
from games.models import Match
from tournaments.models import Pairing, Round
from tournaments.referee.models import Case
from tournaments.referee.selectors import open_cases_by_pairing
from tournaments.scorekeeping.clocks import clocks_of
from tournaments.scorekeeping.models import TableClock
from tournaments.scorekeeping.selectors import SheetState, confirmed_on_one_phone, sheets_of
from tournaments.selectors.entries import entry_of
from tournaments.selectors.pairings import pairings_of
from tournaments.wording.labels import level_text

# A table is slow when it is this many hands behind the middle one of those still playing.
_HANDS_BEHIND = 2
# With no clock to go by, a result is missing once this share of the tables have theirs.
_MOST_TABLES = 0.75


class Kind(IntEnum):
    """The most pressing comes first."""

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
class Trouble:
    """`address` is where it can be dealt with."""

    kind: Kind
    text: str
    address: str

    @property
    def is_urgent(self) -> bool:
        return self.kind <= Kind.AWAY


@dataclass(slots=True)
class TableState:
    pairing: Pairing
    levels: str = ""
    hand: int = 0
    address: str = ""
    troubles: list[Trouble] = field(default_factory=list)


def tables_of(round: Round) -> list[TableState]:
    """Those in trouble, then those still playing, then those that have finished. Byes are left out."""
    pairings = [pairing for pairing in pairings_of(round) if pairing.table]
    cases, sheets = open_cases_by_pairing(round.tournament), sheets_of(round)
    tables = [
        _state(round, pairing, cases.get(pairing.pk, []), sheets.get(pairing.pk)) for pairing in pairings
    ]
    clocks = clocks_of(round)
    _mark_real_tables(round, tables, clocks)
    if round.has_started and not round.paused_at:
        _mark_stragglers(round, tables, clocks)
    for table in tables:
        table.troubles.sort(key=lambda trouble: trouble.kind)
    return sorted(tables, key=_urgency)


def link_for(official: Visitor, round: Round, tables: Sequence[TableState]) -> None:
    """Leads each table's number to the table if the official may open it, or else to the referee's page."""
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


def _urgency(table: TableState) -> tuple[bool, int, bool]:
    worst = table.troubles[0].kind if table.troubles else 0
    return not table.troubles, worst, table.pairing.result is not None


def _state(round: Round, pairing: Pairing, cases: Sequence[Case], sheet: SheetState | None) -> TableState:
    table = TableState(pairing)
    for case in cases:
        kind = Kind.LEAVING if case.kind == Case.Kind.LEAVE else Kind.REFEREE
        text = f"{case.headline} · {case.get_status_display()}"
        table.troubles.append(Trouble(kind, text, case.get_absolute_url()))
    if pairing.result:
        return table
    if pairing.match:
        summary = pairing.match.summary
        table.levels, table.hand = " : ".join(map(level_text, summary["levels"])), summary["hand"]
        if round.is_sealed:
            table.levels = ""  # Each board has its own level, and its score is secret.
        called = {trouble.kind for trouble in table.troubles}
        for kind, text in _online(round, pairing, pairing.match):
            if kind not in called:
                table.troubles.append(Trouble(kind, text, _referees_page(round, pairing)))
    elif sheet:
        table.levels, table.hand = " : ".join(map(str, sheet.levels)), sheet.hand
        address = reverse("scorekeeping:table", args=[pairing.token])
        if sheet.is_disputed:
            table.troubles.append(Trouble(Kind.DISPUTED, _("The result is disputed"), address))
        elif sheet.is_awaiting:
            table.troubles.append(Trouble(Kind.UNCONFIRMED, _("The result awaits confirmation"), address))
    return table


def _online(round: Round, pairing: Pairing, match: Match) -> Iterator[tuple[Kind, str]]:
    summary = match.summary

    def names(seats: Sequence[int]) -> dict[str, str]:
        return {"names": " / ".join(str(pairing.seating[seat]) for seat in seats)}

    if match.is_over:
        yield Kind.MISSING, _("Result missing")
        return
    if summary["leave_request"] is not None:
        yield Kind.LEAVING, _("Asks to leave: %(names)s") % names([summary["leave_request"]])
    if summary["unready"]:
        yield Kind.NOT_SEATED, _("Not seated: %(names)s") % names(summary["unready"])
    if away := [seat for seat in summary["away"] if seat not in summary["unready"]]:
        yield Kind.AWAY, _("Away: %(names)s") % names(away)
    if idle := [seat for seat in summary["autopilot"] if seat not in summary["away"]]:
        yield Kind.AWAY, _("On autopilot: %(names)s") % names(idle)
    if summary["paused"] and not round.paused_at:
        yield Kind.PAUSED, _("This table is paused")
    elif not summary["paused"] and summary["ends_at"] and summary["ends_at"] < clock.now():
        yield Kind.SLOW, _("Playing on after time")


def _mark_real_tables(round: Round, tables: list[TableState], clocks: Mapping[int, TableClock]) -> None:
    doubtful = confirmed_on_one_phone(round)
    for table in tables:
        pairing, own_clock = table.pairing, clocks.get(table.pairing.pk)
        if pairing.pk in doubtful:
            text = _("Perhaps confirmed on the same phone")
            table.troubles.append(Trouble(Kind.ONE_PHONE, text, _result_page(round, pairing)))
        elif own_clock and own_clock.paused_at and pairing.result is None:
            text = _("This table is paused")
            table.troubles.append(Trouble(Kind.PAUSED, text, _referees_page(round, pairing)))


def _mark_stragglers(round: Round, tables: list[TableState], clocks: Mapping[int, TableClock]) -> None:
    playing = [table for table in tables if table.pairing.result is None]
    hands = [table.hand for table in playing if table.hand]
    usual = median_low(hands) if hands else 0
    most_are_in = len(playing) <= len(tables) * (1 - _MOST_TABLES)
    is_due = round.seconds_left == 0 if round.ends_at else most_are_in
    for table in playing:
        if table.hand and usual - table.hand >= _HANDS_BEHIND:
            text = _("Slow: most tables are on hand %(hand)s") % {"hand": usual}
            table.troubles.append(Trouble(Kind.SLOW, text, _referees_page(round, table.pairing)))
        sent = any(trouble.kind in (Kind.DISPUTED, Kind.UNCONFIRMED) for trouble in table.troubles)
        has_time = table.pairing.pk in clocks and _has_time(round, clocks[table.pairing.pk])
        if is_due and table.pairing.match is None and not sent and not has_time:
            address = _result_page(round, table.pairing)
            table.troubles.append(Trouble(Kind.MISSING, _("Result missing"), address))


def _has_time(round: Round, own_clock: TableClock) -> bool:
    return bool(own_clock.paused_at or (round.ends_at and round.ends_at + own_clock.extra > timezone.now()))


def _result_page(round: Round, pairing: Pairing) -> str:
    return reverse("console:result", args=[round.tournament.slug, pairing.pk])


def _referees_page(round: Round, pairing: Pairing) -> str:
    return reverse("referee:table", args=[round.tournament.slug, pairing.pk])
