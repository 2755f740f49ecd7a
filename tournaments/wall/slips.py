"""Score slips, in the shape that the tournament's scoring needs."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.exports import Names
from tournaments.formats.results import LEVELS
from tournaments.formats.scheme import Basis, Scheme
from tournaments.formats.slips import SlipField, slip_fields
from tournaments.models import Pairing, Tournament
from tournaments.wall.listings import Side, sides_of
from tournaments.wording.labels import SIDES, level_text, points_text

_SLIPS_ON_A_PAGE = 3
_MAX_HAND_BOXES = 12


@dataclass(frozen=True, slots=True)
class Slip:
    """A blank one has no `pairing`."""

    sides: list[Side]
    pairing: Pairing | None = None


@dataclass(frozen=True, slots=True)
class SlipLayout:
    """There are `levels` to circle or else `hands` to fill in. `tie_question` asks what settles a tie."""

    levels: list[str]
    hands: range
    tie_question: str
    key: list[str]


def filled_slips(pairings: Sequence[Pairing]) -> list[Slip]:
    return [Slip(sides_of(pairing, Names(masked=False)), pairing) for pairing in pairings if pairing.table]


def blank_slips() -> list[Slip]:
    return [Slip([Side(str(label), "", "", "", "") for label in SIDES])] * _SLIPS_ON_A_PAGE


def slip_layout(tournament: Tournament, stage_number: int) -> SlipLayout:
    settings = tournament.match_settings(stage_number)
    scheme = settings.scheme
    if tournament.is_duplicate:
        key = [_hand_key(scheme), _("Write it in the winners' row. Keep the result from the other tables.")]
        return SlipLayout([], range(1, tournament.board_count + 1), "", key)
    fields = slip_fields(scheme, knockout=settings.needs_winner)
    question = ""
    if SlipField.LAST_HAND_WINNER in fields:
        question = _("The last hand was won by")
    elif SlipField.WINNER in fields:
        question = _("If level, the extra hand was won by")
    if scheme.basis == Basis.LEVELS:
        return SlipLayout([level_text(level) for level in LEVELS], range(0), question, _key(scheme))
    hands = min(settings.hand_limit or _MAX_HAND_BOXES, _MAX_HAND_BOXES)
    return SlipLayout([], range(1, hands + 1), question, _key(scheme))


def _key(scheme: Scheme) -> list[str]:
    """How to work out the points, for whoever fills in the slip."""
    numbers = {
        name: points_text(getattr(scheme, name))
        for name in ("win", "draw", "loss", "level_base", "level_step", "level_total")
    }
    match_points = _("Match points: %(win)s for a win, %(draw)s for a draw, %(loss)s for a loss.") % numbers
    if scheme.basis == Basis.HAND_POINTS:
        return [match_points, _hand_key(scheme)]
    level_points = _(
        "Level points: the winner gets %(level_base)s + %(level_step)s × the lead, "
        "the loser the rest of %(level_total)s. A+ means passing A."
    )
    return [match_points, level_points % numbers]


def _hand_key(scheme: Scheme) -> str:
    text = _("Each hand: %(second)s if the winner's partner is second, %(third)s if third, %(last)s if last.")
    return text % dict(zip(("second", "third", "last"), scheme.hand_values, strict=True))
