"""Names for tie-breaks, schemes, outcomes and parts of a bracket, and how numbers are written."""

from decimal import Decimal
from string import ascii_uppercase

from django.utils.translation import gettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.wording import level_text
from tournaments.formats.brackets import Section
from tournaments.formats.results import Outcome, Result
from tournaments.formats.scheme import Scheme
from tournaments.formats.tie_breaks import TieBreak, Value, kinds_of_points

TIE_BREAKS = {
    TieBreak.MATCH_POINTS: _("Match points"),
    TieBreak.LEVEL_POINTS: _("Level points"),
    TieBreak.HEAD_TO_HEAD: _("Head to head"),
    TieBreak.HEAD_TO_HEAD_ALL: _("Points among those who are level"),
    TieBreak.WINS: _("Wins"),
    TieBreak.MEETINGS_WON: _("Meetings won"),
    TieBreak.MEETING_POINTS: _("Meeting points"),
    TieBreak.LEVEL_DIFFERENCE: _("Level difference"),
    TieBreak.OPPONENT_MATCH_POINTS: _("Opponents' match points"),
    TieBreak.OPPONENT_LEVEL_POINTS: _("Opponents' level points"),
    TieBreak.PROGRESSIVE: _("Progressive score"),
    TieBreak.PROGRESSIVE_WITHOUT_FIRST: _("Progressive score without round 1"),
    TieBreak.LEVELS_GAINED: _("Levels gained"),
    TieBreak.BEST_SCORES: _("Best scores"),
    TieBreak.PREVIOUS_RANK: _("Rank a round earlier"),
    TieBreak.LOT: _("Lot"),
    TieBreak.CUT: _("Cut of the cards"),
    TieBreak.SHARED: _("Shared place"),
    TieBreak.PERCENTAGE: _("Score (percent)"),
    TieBreak.MATCHPOINTS: _("Matchpoints"),
    TieBreak.BOARD_POINTS: _("Board points"),
}

# By the keys of `formats.presets.PRESETS`.
SCHEMES = {
    "standard": _("Standard: 2, 1 or 0 match points, and 26 level points to share"),
    "one_point": _("One point for a win, then opponents' points"),
    "hundred_points": _("100 points to share, by the gap in levels"),
    "five_hands": _("Five hands at level 2, each worth 3, 2 or 1"),
    "margin_points": _("2 for a win, and 0.1 for each level of the lead"),
    "national": _("National rule book (2022)"),
    "national_teams": _("National rule book (2022), for teams"),
    "jiangsu": _("Jiangsu rule book (2017)"),
    "world": _("World rule book (2025)"),
}

OUTCOMES = {
    Outcome.PLAYED: pgettext_lazy("outcome", "Played"),
    Outcome.BYE: _("Bye"),
    Outcome.FORFEIT: _("Forfeit"),
    Outcome.BOTH_ABSENT: _("Both absent"),
    Outcome.SAT_OUT: _("Sat out"),
    Outcome.ABSENT: _("Did not come"),
}

SECTIONS = {
    Section.MAIN: _("Main bracket"),
    Section.THIRD_PLACE: _("Third-place match"),
    Section.LOSERS: _("Losers' bracket"),
    Section.GRAND_FINAL: _("Grand final"),
    Section.RESET: _("Second grand final"),
}

SIDES = (_("East-West"), _("North-South"))
ROOMS = (_("Open room"), _("Closed room"))


def points_text(points: Value) -> str:
    """1.50 is 1.5, 20.00 is 20, and -0.0 is 0."""
    if isinstance(points, tuple):
        return " · ".join(map(points_text, points))
    return f"{Decimal(points or 0).normalize():f}"


def point_names(scheme: Scheme) -> list[str]:
    """What match points and level points are called under this scheme."""
    return [str(TIE_BREAKS[kind]) for kind in kinds_of_points(scheme.tie_breaks)]


def penalty_text(scheme: Scheme, match_points: Decimal | int = 0, level_points: Decimal | int = 0) -> str:
    amounts = zip(point_names(scheme), (match_points, level_points), strict=True)
    parts = [f"{name} −{points_text(points)}" for name, points in amounts if points]
    return pgettext("between amounts", ", ").join(parts) or gettext("Warning")


def group_name(number: int) -> str:
    letter = ascii_uppercase[number - 1] if number <= len(ascii_uppercase) else number
    return gettext("Group %(letter)s") % {"letter": letter}


def result_text(result: Result, first_side: int = 0) -> str:
    """Such as "K : 8", or "North-South forfeit"."""
    if result.outcome == Outcome.FORFEIT:
        return gettext("%(side)s forfeit") % {"side": SIDES[0 if result.winner else 1]}
    if result.is_sealed:
        return gettext("Finished; score hidden")
    figures = result.hand_points or [level_text(level) for level in result.levels or ()]
    if not figures:
        return str(OUTCOMES[result.outcome])
    score = f"{figures[first_side]} : {figures[1 - first_side]}"
    if result.winner is None:
        return score
    return gettext("%(score)s, won by %(side)s") % {"score": score, "side": SIDES[result.winner]}
