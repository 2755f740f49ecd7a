"""Schemes that real events use, as starting points for an organiser's own."""

from collections.abc import Mapping
from decimal import Decimal
from types import MappingProxyType

from tournaments.formats.scheme import Basis, EqualLevels, Scheme
from tournaments.formats.tie_breaks import TieBreak

STANDARD = Scheme()

ONE_POINT = Scheme(
    win=Decimal(1),
    draw=Decimal("0.5"),
    bye=Decimal(1),
    forfeit_win=Decimal(1),
    forfeit_loss=Decimal(-1),
    both_absent=Decimal(-1),
    tie_breaks=(TieBreak.MATCH_POINTS, TieBreak.OPPONENT_MATCH_POINTS, TieBreak.WINS, TieBreak.LOT),
)

# A bye or a forfeit is worth a win by four levels, as in the standard scheme.
HUNDRED_POINTS = Scheme(
    equal_levels=EqualLevels.LAST_HAND,
    level_total=Decimal(100),
    level_base=Decimal(52),
    level_step=Decimal(4),
    level_bye=Decimal(68),
    level_forfeit_win=Decimal(68),
    tie_breaks=(
        TieBreak.LEVEL_POINTS,
        TieBreak.WINS,
        TieBreak.HEAD_TO_HEAD,
        TieBreak.OPPONENT_LEVEL_POINTS,
        TieBreak.LOT,
    ),
)

# Every hand is at level 2, so a late side cannot be made to give away levels.
FIVE_HANDS = Scheme(
    basis=Basis.HAND_POINTS,
    hand_count=5,
    level_bye=Decimal(8),
    level_forfeit_win=Decimal(8),
    lateness=((10, "2"),),
    tie_breaks=(
        TieBreak.MATCH_POINTS,
        TieBreak.LEVEL_POINTS,
        TieBreak.HEAD_TO_HEAD,
        TieBreak.LEVEL_DIFFERENCE,
        TieBreak.OPPONENT_MATCH_POINTS,
        TieBreak.LOT,
    ),
)

# A win is worth 2 and a tenth for each level of the lead, which the losers give up.
MARGIN_POINTS = Scheme(
    level_total=Decimal(2),
    level_base=Decimal(2),
    level_step=Decimal("0.1"),
    level_cap=False,
    level_bye=Decimal(1),
    level_forfeit_win=Decimal(2),
    level_both_absent=Decimal(1),
    level_penalties=(Decimal("0.1"), Decimal("0.5"), Decimal(1)),
    tie_breaks=(TieBreak.LEVEL_POINTS, TieBreak.SHARED),
)

# The three rule books differ in what they rank by, and in what becomes of those who leave.
NATIONAL = Scheme(strike_out_leavers=True, replace_qualifiers=False)
NATIONAL_TEAMS = NATIONAL.changed({"forfeit_limit": 3, "forfeits_in_a_row": 2})
_AFTER_THE_SECOND = (TieBreak.WINS, TieBreak.LEVEL_POINTS, TieBreak.LEVELS_GAINED, TieBreak.LOT)
JIANGSU = Scheme(tie_breaks=(TieBreak.MATCH_POINTS, TieBreak.PROGRESSIVE_WITHOUT_FIRST, *_AFTER_THE_SECOND))
WORLD = Scheme(
    extra_hand_counts=False,
    tie_breaks=(TieBreak.MATCH_POINTS, TieBreak.PROGRESSIVE, *_AFTER_THE_SECOND),
    round_robin_tie_breaks=(TieBreak.MATCH_POINTS, TieBreak.HEAD_TO_HEAD_ALL, *_AFTER_THE_SECOND),
)

# `duplicate` works out the scores of these two.
DUPLICATE_PAIRS = Scheme(
    basis=Basis.HAND_POINTS,
    lateness=((10, "2"),),
    tie_breaks=(TieBreak.PERCENTAGE, TieBreak.BOARD_POINTS, TieBreak.SHARED),
)

DUPLICATE_TEAMS = Scheme(
    basis=Basis.HAND_POINTS,
    lateness=((10, "2"),),
    tie_breaks=(
        TieBreak.MATCH_POINTS,
        TieBreak.BOARD_POINTS,
        TieBreak.HEAD_TO_HEAD,
        TieBreak.WINS,
        TieBreak.OPPONENT_MATCH_POINTS,
        TieBreak.LOT,
    ),
)

PRESETS: Mapping[str, Scheme] = MappingProxyType(
    {
        "standard": STANDARD,
        "one_point": ONE_POINT,
        "hundred_points": HUNDRED_POINTS,
        "five_hands": FIVE_HANDS,
        "margin_points": MARGIN_POINTS,
        "national": NATIONAL,
        "national_teams": NATIONAL_TEAMS,
        "jiangsu": JIANGSU,
        "world": WORLD,
    }
)
