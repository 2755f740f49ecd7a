"""What officials and their rulings do to a sheet."""

from collections.abc import Iterator
from contextlib import contextmanager

from accounts.actors import Actor
from tournaments.models import Pairing, ResultRecord
from tournaments.scorekeeping.models import AWARDED, EXTRA, Scoresheet
from tournaments.scorekeeping.services._sheets import (
    locked_sheet,
    reopen,
    require_hand_allowed,
    require_state,
    save_sheet,
    stale_sheet,
    submitted_result,
    tally_of,
)
from tournaments.services.changes import locked_tournament, require_referee
from tournaments.services.results import record_result


def accept_slip(pairing: Pairing, *, revision: int, by: Actor) -> ResultRecord:
    """An official lets a submitted result count, though it is unconfirmed or disputed."""
    with _locked_for_official(pairing, revision, by) as sheet:
        return record_result(sheet.pairing, submitted_result(sheet), by=by)


def hand_back(pairing: Pairing, *, revision: int, by: Actor) -> None:
    """An official sets a submitted result aside, so that the table can correct its hands."""
    with _locked_for_official(pairing, revision, by) as sheet:
        reopen(sheet)


def release_dispute(pairing: Pairing) -> None:
    """The referee has finished with the table, which may now correct its score."""
    Scoresheet.objects.filter(pairing=pairing).update(awaits_referee=False)


def empty_sheet(pairing: Pairing) -> bool:
    """For a table that seats other people. Its revision rises, so that no older tap counts for them.

    Returns whether anything had been kept. The caller holds the tournament's lock.
    """
    old, _created = Scoresheet.objects.select_for_update().get_or_create(pairing_id=pairing.pk)
    save_sheet(Scoresheet(pk=old.pk, pairing=pairing, revision=old.revision))
    return bool(old.hands or old.claimed or old.head_start_level)


def rule_head_start(pairing: Pairing, side: int | None, level: str) -> None:
    """This and `rule_hand` carry out a ruling, which sets aside any result submitted before it."""
    with locked_sheet(pairing) as sheet:
        sheet.head_start_side, sheet.head_start_level = side, level
        sheet.head_start_is_ruled = True
        reopen(sheet)


def rule_hand(pairing: Pairing, number: int | None, winner: int | None) -> dict[str, tuple[int, str, str]]:
    """Awards a hand on the sheet, or with no `number` the one in play. With no `winner` it is void.

    Its `edit` is what `restore_hand` takes.
    """
    if number is None and winner is None:
        return {}
    with locked_sheet(pairing) as sheet:
        hands = sheet.hands.split()
        if number is None:
            require_hand_allowed(sheet)
            number = len(hands) + 1
        elif not 1 <= number <= len(hands):
            raise stale_sheet()
        mark = EXTRA * any(sheet.extra[number - 1 : number])
        was = "".join(hands[number - 1 : number])
        became = "" if winner is None else f"{mark}{winner}{winner + 2}{AWARDED}"
        hands[number - 1 : number] = became.split()
        sheet.hands = " ".join(hands)
        reopen(sheet)
        return {"edit": (number, was, became)}


def restore_hand(pairing: Pairing, number: int, was: str, became: str) -> bool:
    """Undoes `rule_hand`, if the sheet still shows it. Hands beyond the end of the match then drop out."""
    sheet = _locked_for_revoking(pairing)
    hands, place = sheet.hands.split(), slice(number - 1, number - 1 + bool(became))
    if number - 1 > len(hands) or hands[place] != became.split():
        return False
    hands[place], sheet.hands = was.split(), ""
    for hand in hands:
        if not tally_of(sheet).is_over:
            sheet.hands = f"{sheet.hands} {hand}".strip()
    reopen(sheet)
    return True


def restore_head_start(pairing: Pairing, side: int | None, level: str, *, is_ruled: bool) -> bool:
    sheet = _locked_for_revoking(pairing)
    sheet.head_start_side, sheet.head_start_level, sheet.head_start_is_ruled = side, level, is_ruled
    reopen(sheet)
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
        with locked_sheet(pairing) as sheet:
            require_state(sheet, revision, sheet.status)
            yield sheet
