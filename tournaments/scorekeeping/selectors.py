"""Scoresheets as a dashboard and a table's phones see them."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils.crypto import salted_hmac

from accounts.models import User
from tournaments.formats.results import Result
from tournaments.models import MatchSettings, Pairing, Player, ResultRecord, Round, Tournament
from tournaments.scorekeeping.models import Scoresheet
from tournaments.scorekeeping.tally import Tally
from tournaments.selectors.tournaments import current_round


@dataclass(frozen=True, slots=True)
class SheetState:
    """`levels` are ready to print, and `hand` is the one being played, or the last, or 0."""

    levels: tuple[str, str]
    hand: int
    is_awaiting: bool
    is_disputed: bool
    claim: Result | None
    submitted_side: int | None
    revision: int


@dataclass(frozen=True, slots=True)
class Phone:
    """Who is tapping: a browser's cookie, the person if they are signed in, and a digest of the address."""

    device: str
    user: User | None = None
    address: str = ""


def sheets_of(round: Round, *, only: Pairing | None = None) -> dict[int, SheetState]:
    """By pairing, for the tables that keep score on a phone and have no result yet."""
    sheets = Scoresheet.objects.filter(pairing__round=round, pairing__result=None, pairing__is_void=False)
    if only is not None:
        sheets = sheets.filter(pairing=only)
    states = {}
    for sheet in sheets.select_related("pairing__round"):
        tally = Tally(round.tournament, sheet)
        states[sheet.pairing_id] = SheetState(
            tally.shown_with(sheet.claim),
            len(tally.hands) + (sheet.claimed is None and not tally.is_over),
            sheet.status == Scoresheet.Status.SUBMITTED,
            sheet.status == Scoresheet.Status.DISPUTED,
            sheet.claim,
            sheet.submitted_side,
            sheet.revision,
        )
    return states


def sheet_of(pairing: Pairing) -> Scoresheet:
    """A blank one, not saved, if nobody has tapped anything."""
    sheet = Scoresheet.objects.filter(pairing=pairing).first() or Scoresheet()
    sheet.pairing = pairing
    return sheet


def tally_of(pairing: Pairing) -> Tally:
    return Tally(pairing.round.tournament, sheet_of(pairing))


def running_score(pairing: Pairing) -> str:
    """East-West first. Nothing where nobody has kept the score on a phone."""
    sheet = sheet_of(pairing)
    is_kept = sheet.hands or sheet.head_start_level
    return " : ".join(Tally(pairing.round.tournament, sheet).shown) if is_kept else ""


def scores_on_phones(round: Round) -> dict[int, Result]:
    """By pairing, for tables with no result: what they have submitted, or else what their hands come to."""
    sheets = Scoresheet.objects.filter(pairing__round=round, pairing__result=None, pairing__is_void=False)
    return {
        sheet.pairing_id: sheet.claim or Tally(round.tournament, sheet).result
        for sheet in sheets.select_related("pairing")
        if sheet.claimed or sheet.hands
    }


def pairing_at(tournament: Tournament, table: int) -> Pairing | None:
    """Who has that table in the latest published round."""
    round = current_round(tournament)
    return round.pairings.filter(table=table, is_void=False).first() if round else None


def own_side(pairing: Pairing, user: User | None) -> int | None:
    if user is None:
        return None
    first, second = pairing.side_ids
    places = Player.objects.filter(user=user, entry__in=first + second).order_by("is_replaced")
    entry = places.values_list("entry", flat=True).first()
    return None if entry is None else int(entry in second)


def is_submitter(sheet: Scoresheet, phone: Phone) -> bool:
    """Whether the phone speaks for the side that submitted. A player's own side counts before the device."""
    side = own_side(sheet.pairing, phone.user)
    if side is not None:
        return side == sheet.submitted_side
    return phone.device == sheet.submitted_device or bool(
        phone.user and phone.user.pk == sheet.submitted_by_id
    )


def head_starts(settings: MatchSettings) -> dict[str, int]:
    """The levels that a late side's opponents may start at, each with the most minutes that it covers."""
    if settings.rules.fixed_level:
        return {}
    return {level: minutes for minutes, level in settings.scheme.lateness}


def confirmed_on_one_phone(round: Round) -> set[int]:
    """The pairings whose result seems to have been submitted and confirmed by two browsers of one phone.

    An address that another table has used too is a shared router's, so it is ignored.
    """
    sheets = Scoresheet.objects.filter(pairing__round=round)
    others = sheets.filter(submitted_address=OuterRef("submitted_address")).exclude(pk=OuterRef("pk"))
    doubtful = sheets.filter(
        ~Exists(others), confirmed_at_same_address=True, pairing__result__source=ResultRecord.Source.TABLE
    )
    return set(doubtful.values_list("pairing", flat=True))


def slip_path(pairing: Pairing) -> str:
    """For the QR code on a slip. Whoever has this path, or a table card's, may keep the table's score."""
    return reverse("scorekeeping:table", args=[pairing.token])


def table_card_path(tournament: Tournament, table: int) -> str:
    """Good for the whole tournament: it leads to whoever has that table in the current round."""
    return reverse("scorekeeping:card", args=[tournament.pk, table, card_signature(tournament.pk, table)])


def card_signature(tournament_id: int, table: int) -> str:
    return salted_hmac("table-card", f"{tournament_id}:{table}", algorithm="sha256").hexdigest()[:20]
