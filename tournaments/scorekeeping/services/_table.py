"""What the table's phones do. The caller has checked the table's token.

Each step names the `revision` that the phone was showing. A step that has just been taken, by a double tap
or from a second phone, is accepted and changes nothing; any other from an old page is refused as `stale`.
"""

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _

from core.errors import Refused
from games.engine.seats import parse_order
from tournaments.formats.results import Outcome, Result
from tournaments.formats.scheme import EqualLevels
from tournaments.formats.scoring import progress
from tournaments.formats.slips import check_result
from tournaments.models import Pairing, ResultRecord
from tournaments.scorekeeping.models import EXTRA, Scoresheet
from tournaments.scorekeeping.selectors import Phone, head_starts, is_submitter, own_side, sheet_of
from tournaments.scorekeeping.services._sheets import (
    locked_sheet,
    reopen,
    require_hand_allowed,
    require_state,
    save_sheet,
    submitted_result,
    tally_of,
)
from tournaments.scorekeeping.signals import result_disputed
from tournaments.services.changes import fresh_pairing, locked_tournament
from tournaments.services.results import record_result
from tournaments.wording.labels import SIDES, result_text


def add_hand(pairing: Pairing, order: str, *, revision: int, extra: bool = False) -> None:
    """`order` is the seats as they finished: "0123", or "13" for a double down.

    An `extra` hand was played after time, to settle a level match.
    """
    try:
        parse_order(order)
    except ValueError:
        raise Refused("bad_order", _("Tap the players in the order that they finished.")) from None
    order = EXTRA * extra + order
    with locked_sheet(pairing) as sheet:
        if sheet.revision == revision + 1 and sheet.hands.split()[-1:] == [order] and not sheet.claimed:
            return
        require_state(sheet, revision, Scoresheet.Status.KEEPING)
        require_hand_allowed(sheet)
        sheet.hands = f"{sheet.hands} {order}".strip()
        save_sheet(sheet)


def undo_hand(pairing: Pairing, *, revision: int) -> None:
    with locked_sheet(pairing) as sheet:
        require_state(sheet, revision, Scoresheet.Status.KEEPING)
        if sheet.ends_with_award:
            raise Refused("awarded", _("The referee awarded this hand, and only a referee can void it."))
        sheet.hands = " ".join(sheet.hands.split()[:-1])
        save_sheet(sheet)


def set_head_start(pairing: Pairing, side: int | None, level: str = "", *, revision: int) -> None:
    """`side` starts at `level` because its opponents were late. None takes the head start away."""
    with locked_sheet(pairing) as sheet:
        level = "" if side is None else level
        if (sheet.head_start_side, sheet.head_start_level) == (side, level):
            return
        require_state(sheet, revision, Scoresheet.Status.KEEPING)
        if sheet.head_start_is_ruled:
            raise Refused(
                "ruled", _("The referee has ruled on lateness, and only a referee can change that.")
            )
        if side is not None and (side not in (0, 1) or level not in head_starts(sheet.pairing.settings)):
            raise Refused("bad_head_start", _("This tournament gives no such head start."))
        if sheet.hands:
            raise Refused("has_begun", _("A head start is set before the first hand."))
        sheet.head_start_side, sheet.head_start_level = side, level
        save_sheet(sheet)


def submit(pairing: Pairing, side: int, phone: Phone, *, revision: int, final: Result | None = None) -> None:
    """Submits one side's result: that of the hands tapped in, or a `final` one that was typed."""
    with locked_sheet(pairing) as sheet:
        if side not in (0, 1) or own_side(sheet.pairing, phone.user) == 1 - side:
            raise Refused("wrong_side", _("You can submit only for your own side."))
        claim = _claim(sheet, final)
        if (sheet.claim, sheet.submitted_side) == (claim, side):
            return
        require_state(sheet, revision, Scoresheet.Status.KEEPING)
        sheet.status, sheet.claimed = Scoresheet.Status.SUBMITTED, ResultRecord.columns_for(claim)
        sheet.submitted_side, sheet.submitted_device, sheet.submitted_by = side, phone.device, phone.user
        sheet.submitted_address = phone.address
        save_sheet(sheet)


def take_back(pairing: Pairing, phone: Phone, *, revision: int) -> None:
    """Reopens the sheet: for the side that submitted, or for anyone once a dispute's case is closed."""
    with locked_sheet(pairing) as sheet:
        if sheet.status == Scoresheet.Status.KEEPING:
            return
        require_state(sheet, revision, sheet.status)
        if sheet.awaits_referee:
            raise Refused("disputed", _("The referee has to settle this first."))
        if sheet.status == Scoresheet.Status.SUBMITTED and not is_submitter(sheet, phone):
            raise Refused("wrong_side", _("Only the side that submitted the result can take it back."))
        reopen(sheet)


def confirm(pairing: Pairing, phone: Phone, *, revision: int) -> None:
    """The other side agrees, and the result counts."""
    with locked_tournament(pairing.round.tournament_id) as tournament:
        pairing = fresh_pairing(tournament, pairing)
        if pairing.result and pairing.result.value == sheet_of(pairing).claim:
            return
        with locked_sheet(pairing) as sheet:
            require_state(sheet, revision, Scoresheet.Status.SUBMITTED)
            if is_submitter(sheet, phone):
                raise Refused("same_side", _("The other side has to confirm, on a phone of its own."))
            record_result(pairing, submitted_result(sheet), by=phone.user or AnonymousUser(), from_table=True)
            is_unknown = own_side(sheet.pairing, phone.user) is None
            if is_unknown and phone.address and phone.address == sheet.submitted_address:
                sheet.confirmed_at_same_address = True
                sheet.save(update_fields=["confirmed_at_same_address"])


def dispute(pairing: Pairing, *, revision: int) -> None:
    """Calls the referee. The table can no longer confirm this result."""
    with locked_tournament(pairing.round.tournament_id), locked_sheet(pairing) as sheet:
        if sheet.status == Scoresheet.Status.DISPUTED:
            return
        require_state(sheet, revision, Scoresheet.Status.SUBMITTED)
        text = _("%(side)s submitted %(result)s, and the other side disagrees.")
        text %= {"side": SIDES[sheet.submitted_side or 0], "result": result_text(submitted_result(sheet))}
        result_disputed.send(Scoresheet, pairing=sheet.pairing, text=text)
        sheet.status, sheet.awaits_referee = Scoresheet.Status.DISPUTED, True
        save_sheet(sheet)


def _claim(sheet: Scoresheet, final: Result | None) -> Result:
    tally = tally_of(sheet)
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
