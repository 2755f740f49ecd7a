"""Keeping score at a table with real cards. The caller has checked the table's token.

Each step names the `revision` that the phone was showing. A step that has just been taken, by a double tap
or from a second phone, is accepted and changes nothing; any other from an old page is refused as `stale`.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.actors import Actor
from core.errors import Refused
from core.realtime.live import refresh_pages
from games.engine.seats import parse_order
from tournaments.formats.results import Outcome, Result
from tournaments.formats.scheme import EqualLevels
from tournaments.formats.scoring import progress
from tournaments.formats.slips import check_result
from tournaments.models import Pairing, ResultRecord
from tournaments.scorekeeping.models import AWARDED, EXTRA, Scoresheet
from tournaments.scorekeeping.selectors import (
    Phone,
    head_starts,
    is_submitter,
    own_side,
    sheet_of,
)
from tournaments.scorekeeping.signals import result_disputed
from tournaments.scorekeeping.tally import Tally
from tournaments.services.changes import (
    fresh_pairing,
    locked_tournament,
    require_referee,
    require_uncancelled,
)
from tournaments.services.results import record_result
from tournaments.wording.errors import refusing
from tournaments.wording.labels import SIDES, result_text

_MAX_HANDS = 200
_Status = Scoresheet.Status


def add_hand(pairing: Pairing, order: str, *, revision: int, extra: bool = False) -> None:
    """`order` is the seats as they finished: "0123", or "13" for a double down.

    An `extra` hand was played after time, to settle a level match.
    """
    try:
        parse_order(order)
    except ValueError:
        raise Refused("bad_order", _("Tap the players in the order that they finished.")) from None
    order = EXTRA * extra + order
    with _locked(pairing) as sheet:
        if sheet.revision == revision + 1 and sheet.hands.split()[-1:] == [order] and not sheet.claimed:
            return
        _require(sheet, revision, _Status.KEEPING)
        _require_hand_allowed(sheet)
        sheet.hands = f"{sheet.hands} {order}".strip()
        _save(sheet)


def undo_hand(pairing: Pairing, *, revision: int) -> None:
    with _locked(pairing) as sheet:
        _require(sheet, revision, _Status.KEEPING)
        if sheet.ends_with_award:
            raise Refused("awarded", _("The referee awarded this hand, and only a referee can void it."))
        sheet.hands = " ".join(sheet.hands.split()[:-1])
        _save(sheet)


def set_head_start(pairing: Pairing, side: int | None, level: str = "", *, revision: int) -> None:
    """`side` starts at `level` because its opponents were late. None takes the head start away."""
    with _locked(pairing) as sheet:
        level = "" if side is None else level
        if (sheet.head_start_side, sheet.head_start_level) == (side, level):
            return
        _require(sheet, revision, _Status.KEEPING)
        if sheet.head_start_is_ruled:
            raise Refused(
                "ruled", _("The referee has ruled on lateness, and only a referee can change that.")
            )
        if side is not None and (side not in (0, 1) or level not in head_starts(sheet.pairing.settings)):
            raise Refused("bad_head_start", _("This tournament gives no such head start."))
        if sheet.hands:
            raise Refused("has_begun", _("A head start is set before the first hand."))
        sheet.head_start_side, sheet.head_start_level = side, level
        _save(sheet)


def submit(pairing: Pairing, side: int, phone: Phone, *, revision: int, final: Result | None = None) -> None:
    """Submits one side's result: that of the hands tapped in, or a `final` one that was typed."""
    with _locked(pairing) as sheet:
        if side not in (0, 1) or own_side(sheet.pairing, phone.user) == 1 - side:
            raise Refused("wrong_side", _("You can submit only for your own side."))
        claim = _claim(sheet, final)
        if (sheet.claim, sheet.submitted_side) == (claim, side):
            return
        _require(sheet, revision, _Status.KEEPING)
        sheet.status, sheet.claimed = _Status.SUBMITTED, ResultRecord.columns_for(claim)
        sheet.submitted_side, sheet.submitted_device, sheet.submitted_by = side, phone.device, phone.user
        sheet.submitted_address = phone.address
        _save(sheet)


def take_back(pairing: Pairing, phone: Phone, *, revision: int) -> None:
    """Reopens the sheet: for the side that submitted, or for anyone once a dispute's case is closed."""
    with _locked(pairing) as sheet:
        if sheet.status == _Status.KEEPING:
            return
        _require(sheet, revision, sheet.status)
        if sheet.awaits_referee:
            raise Refused("disputed", _("The referee has to settle this first."))
        if sheet.status == _Status.SUBMITTED and not is_submitter(sheet, phone):
            raise Refused("wrong_side", _("Only the side that submitted the result can take it back."))
        _reopen(sheet)


def confirm(pairing: Pairing, phone: Phone, *, revision: int) -> None:
    """The other side agrees, and the result counts."""
    with locked_tournament(pairing.round.tournament_id) as tournament:
        pairing = fresh_pairing(tournament, pairing)
        if pairing.result and pairing.result.value == sheet_of(pairing).claim:
            return
        with _locked(pairing) as sheet:
            _require(sheet, revision, _Status.SUBMITTED)
            if is_submitter(sheet, phone):
                raise Refused("same_side", _("The other side has to confirm, on a phone of its own."))
            record_result(pairing, _submitted(sheet), by=phone.user or AnonymousUser(), from_table=True)
            is_unknown = own_side(sheet.pairing, phone.user) is None
            if is_unknown and phone.address and phone.address == sheet.submitted_address:
                sheet.confirmed_at_same_address = True
                sheet.save(update_fields=["confirmed_at_same_address"])


def dispute(pairing: Pairing, *, revision: int) -> None:
    """Calls the referee. The table can no longer confirm this result."""
    with locked_tournament(pairing.round.tournament_id), _locked(pairing) as sheet:
        if sheet.status == _Status.DISPUTED:
            return
        _require(sheet, revision, _Status.SUBMITTED)
        text = _("%(side)s submitted %(result)s, and the other side disagrees.")
        text %= {"side": SIDES[sheet.submitted_side or 0], "result": result_text(_submitted(sheet))}
        result_disputed.send(Scoresheet, pairing=sheet.pairing, text=text)
        sheet.status, sheet.awaits_referee = _Status.DISPUTED, True
        _save(sheet)


def accept_slip(pairing: Pairing, *, revision: int, by: Actor) -> ResultRecord:
    """An official lets a submitted result count, though it is unconfirmed or disputed."""
    with _locked_for_official(pairing, revision, by) as sheet:
        return record_result(sheet.pairing, _submitted(sheet), by=by)


def hand_back(pairing: Pairing, *, revision: int, by: Actor) -> None:
    """An official sets a submitted result aside, so that the table can correct its hands."""
    with _locked_for_official(pairing, revision, by) as sheet:
        _reopen(sheet)


def release_dispute(pairing: Pairing) -> None:
    """The referee has finished with the table, which may now correct its score."""
    Scoresheet.objects.filter(pairing=pairing).update(awaits_referee=False)


def empty_sheet(pairing: Pairing) -> bool:
    """For a table that seats other people. Its revision rises, so that no older tap counts for them.

    Returns whether anything had been kept. The caller holds the tournament's lock.
    """
    old, _created = Scoresheet.objects.select_for_update().get_or_create(pairing_id=pairing.pk)
    _save(Scoresheet(pk=old.pk, pairing=pairing, revision=old.revision))
    return bool(old.hands or old.claimed or old.head_start_level)


def rule_head_start(pairing: Pairing, side: int | None, level: str) -> None:
    """This and `rule_hand` carry out a ruling, which sets aside any result submitted before it."""
    with _locked(pairing) as sheet:
        sheet.head_start_side, sheet.head_start_level = side, level
        sheet.head_start_is_ruled = True
        _reopen(sheet)


def rule_hand(pairing: Pairing, number: int | None, winner: int | None) -> dict[str, tuple[int, str, str]]:
    """Awards a hand on the sheet, or with no `number` the one in play. With no `winner` it is void.

    Its `edit` is what `restore_hand` takes.
    """
    if number is None and winner is None:
        return {}
    with _locked(pairing) as sheet:
        hands = sheet.hands.split()
        if number is None:
            _require_hand_allowed(sheet)
            number = len(hands) + 1
        elif not 1 <= number <= len(hands):
            raise _stale()
        mark = EXTRA * any(sheet.extra[number - 1 : number])
        was = "".join(hands[number - 1 : number])
        became = "" if winner is None else f"{mark}{winner}{winner + 2}{AWARDED}"
        hands[number - 1 : number] = became.split()
        sheet.hands = " ".join(hands)
        _reopen(sheet)
        return {"edit": (number, was, became)}


def restore_hand(pairing: Pairing, number: int, was: str, became: str) -> bool:
    """Undoes `rule_hand`, if the sheet still shows it. Hands beyond the end of the match then drop out."""
    sheet = _locked_for_revoking(pairing)
    hands, place = sheet.hands.split(), slice(number - 1, number - 1 + bool(became))
    if number - 1 > len(hands) or hands[place] != became.split():
        return False
    hands[place], sheet.hands = was.split(), ""
    for hand in hands:
        if not _tally(sheet).is_over:
            sheet.hands = f"{sheet.hands} {hand}".strip()
    _reopen(sheet)
    return True


def restore_head_start(pairing: Pairing, side: int | None, level: str, *, is_ruled: bool) -> bool:
    sheet = _locked_for_revoking(pairing)
    sheet.head_start_side, sheet.head_start_level, sheet.head_start_is_ruled = side, level, is_ruled
    _reopen(sheet)
    return True


def _locked_for_revoking(pairing: Pairing) -> Scoresheet:
    """Also once the match has its result. The caller holds the tournament's lock."""
    sheet = Scoresheet.objects.select_for_update().get(pairing=pairing)
    sheet.pairing = pairing
    return sheet


@contextmanager
def _locked_for_official(pairing: Pairing, revision: int, by: Actor) -> Iterator[Scoresheet]:
    with locked_tournament(pairing.round.tournament_id) as tournament:
        require_referee(tournament, by, pairing)
        with _locked(pairing) as sheet:
            _require(sheet, revision, sheet.status)
            yield sheet


@contextmanager
def _locked(pairing: Pairing) -> Iterator[Scoresheet]:
    """Locks the sheet alone, so that tables never wait for each other. Take the tournament's lock first."""
    with transaction.atomic(), refusing():
        sheet, _created = Scoresheet.objects.select_for_update().get_or_create(pairing_id=pairing.pk)
        sheet.pairing = pairing = fresh_pairing(pairing.round.tournament, pairing)
        require_uncancelled(pairing.round.tournament)
        if pairing.result:
            raise Refused("has_result", _("This match has its result. Call the referee if it is wrong."))
        if pairing.round.tournament.is_online or pairing.match or pairing.table is None or pairing.is_void:
            raise Refused("not_in_person", _("This match is not played with real cards."))
        if pairing.round.tournament.is_duplicate:
            raise Refused(
                "duplicate", _("Write each board's result on the slip, and hand it to the referee.")
            )
        if not pairing.round.has_started:
            raise Refused("not_in_play", _("The round has not started yet."))
        yield sheet


def _require(sheet: Scoresheet, revision: int, status: str) -> None:
    if (sheet.revision, sheet.status) != (revision, status):
        raise _stale()


def _stale() -> Refused:
    return Refused("stale", _("The score has just been changed. This is how it stands now."))


def _require_hand_allowed(sheet: Scoresheet) -> None:
    if _tally(sheet).is_over or len(sheet.orders) >= _MAX_HANDS:
        raise Refused("match_over", _("The match is over: submit the result."))


def _claim(sheet: Scoresheet, final: Result | None) -> Result:
    tally = _tally(sheet)
    if final is None:
        if not tally.hands:
            raise Refused("no_hands", _("Record a hand first, or enter the final score."))
        if tally.needs_decider:
            raise Refused("level", _("The score is level: play one more hand."))
        if tally.needs_cut:
            raise _cut_needed()
        return tally.result
    if final.outcome != Outcome.PLAYED:
        raise Refused("referee_only", _("Only the referee can give a forfeit."))
    if tally.scheme.equal_levels == EqualLevels.CUT and len(set(progress(tally.scheme, final) or ())) == 1:
        raise _cut_needed()
    check_result(tally.scheme, final, knockout=tally.settings.needs_winner)
    return final


def _cut_needed() -> Refused:
    return Refused(
        "cut", _("The score is level: call the referee, who enters the winner of a cut of the cards.")
    )


def _submitted(sheet: Scoresheet) -> Result:
    if sheet.claim is None:
        raise Refused("not_submitted", _("The table has not submitted a result."))
    return sheet.claim


def _tally(sheet: Scoresheet) -> Tally:
    return Tally(sheet.pairing.round.tournament, sheet)


def _reopen(sheet: Scoresheet) -> None:
    sheet.status, sheet.claimed, sheet.awaits_referee = _Status.KEEPING, None, False
    sheet.submitted_side, sheet.submitted_device, sheet.submitted_by = None, "", None
    _save(sheet)
    _tell_screens(sheet)


def _save(sheet: Scoresheet) -> None:
    sheet.revision += 1
    sheet.save()
    refresh_pages(f"scoresheet.{sheet.pairing_id}")
    refresh_pages(f"tables.{sheet.pairing.round.tournament_id}")
    if sheet.claimed:
        _tell_screens(sheet)


def _tell_screens(sheet: Scoresheet) -> None:
    """A player's screen shows a result that waits to be confirmed, and no hands."""
    refresh_pages(f"claims.{sheet.pairing.round.tournament_id}")
