"""Score slips, in the shape that the tournament's scoring needs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.wording import level_text
from tournaments.exports import Names
from tournaments.formats.results import LEVELS
from tournaments.formats.scheme import Basis, Scheme
from tournaments.formats.slips import slip_fields
from tournaments.models import MatchSettings, Pairing, Tournament
from tournaments.wall.listings import Side, sides_of
from tournaments.wording.labels import SIDES, points_text
from tournaments.wording.scoring import question_if_level

_SLIPS_ON_A_PAGE = 3
_MAX_HAND_BOXES = 12


@dataclass(frozen=True, slots=True)
class SlipLayout:
    """There are `hands` to fill in, or else `levels` to circle, or else a level to write in.

    `tie_question` asks what settles a tie.
    """

    levels: tuple[str, ...]
    hands: tuple[str, ...]
    tie_question: str
    key: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Slip:
    """A blank one has no `pairing`."""

    sides: list[Side]
    layout: SlipLayout
    pairing: Pairing | None = None


def filled_slips(tournament: Tournament, pairings: Sequence[Pairing]) -> list[Slip]:
    layouts = {stage.number: _layout(tournament, stage.number) for stage in tournament.stage_plans}
    return [
        Slip(sides_of(pairing, Names(masked=False)), layouts[pairing.stage_number], pairing)
        for pairing in pairings
        if pairing.table
    ]


def blank_slips(tournament: Tournament, stage_numbers: Sequence[int]) -> list[Slip]:
    """A page of each kind that these stages need."""
    sides = [Side(str(label), "", "", "", "") for label in SIDES]
    layouts = dict.fromkeys(_layout(tournament, number) for number in stage_numbers)
    return [Slip(sides, layout) for layout in layouts for _slip in range(_SLIPS_ON_A_PAGE)]


def _layout(tournament: Tournament, stage_number: int) -> SlipLayout:
    settings = tournament.match_settings(stage_number)
    scheme = settings.scheme
    if tournament.is_duplicate:
        secret = _("Write it in the winners' row. Keep the result from the other tables.")
        return SlipLayout((), _hands(tournament.board_count), "", (_hand_key(scheme), secret))
    asks_tie = len(slip_fields(scheme, knockout=settings.needs_winner)) > 1
    question, key = question_if_level(scheme) if asks_tie else "", tuple(_key(settings))
    if scheme.basis == Basis.LEVELS:
        return SlipLayout(() if scheme.highest_level else tuple(map(level_text, LEVELS)), (), question, key)
    hands = _hands(min(settings.hand_limit or _MAX_HAND_BOXES, _MAX_HAND_BOXES))
    if settings.plays_extra_hand and scheme.extra_hand_counts:
        hands += (_("Extra hand"),)
    return SlipLayout((), hands, question, key)


def _hands(count: int) -> tuple[str, ...]:
    return tuple(pgettext("slip", "Hand %(number)s") % {"number": number} for number in range(1, count + 1))


def _key(settings: MatchSettings) -> Iterator[str]:
    """How to work out the points, for whoever fills in the slip."""
    scheme = settings.scheme
    numbers = {
        name: points_text(getattr(scheme, name))
        for name in ("win", "draw", "loss", "level_base", "level_step", "level_total")
    }
    yield _("Match points: %(win)s for a win, %(draw)s for a draw, %(loss)s for a loss.") % numbers
    if scheme.basis == Basis.HAND_POINTS:
        yield _hand_key(scheme)
    else:
        level_points = _(
            "Level points: the winner gets %(level_base)s + %(level_step)s × the lead, "
            "the loser the rest of %(level_total)s."
        )
        yield level_points % numbers
        if not scheme.level_cap:
            yield _("That may be below 0.")
        yield _("A is 14, and the next level is 15.") if scheme.highest_level else _("A+ means passing A.")
    if settings.closing_minutes:
        yield _("No new hand in the last %(minutes)s minutes.") % {"minutes": settings.closing_minutes}


def _hand_key(scheme: Scheme) -> str:
    text = _("Each hand: %(second)s if the winner's partner is second, %(third)s if third, %(last)s if last.")
    return text % dict(zip(("second", "third", "last"), scheme.hand_values, strict=True))
