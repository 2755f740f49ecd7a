"""The words for a scheme: how a level match is settled, and what every form and slip asks about one."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.formats.scheme import EqualLevels, Scheme

EQUAL_LEVELS = {
    EqualLevels.DRAW: _("It is a draw (a knockout plays one more hand)"),
    EqualLevels.LAST_HAND: _("The winners of the last hand win"),
    EqualLevels.OWN_HAND: _("The side whose hand it is wins"),
    EqualLevels.FIRST_TO_LEVEL: _("The side that got there first wins"),
    EqualLevels.EXTRA_HAND: _("One more hand is played"),
    EqualLevels.CUT: _("The sides cut the cards before the referee"),
}

_TIE_QUESTIONS = {
    EqualLevels.DRAW: _("Who won the extra hand?"),
    EqualLevels.LAST_HAND: _("Who won the last hand?"),
    EqualLevels.OWN_HAND: _("Whose level was being played at the end?"),
    EqualLevels.FIRST_TO_LEVEL: _("Who got there first?"),
    EqualLevels.EXTRA_HAND: _("Who won the extra hand?"),
    EqualLevels.CUT: _("Who won the cut?"),
}


def tie_question(scheme: Scheme) -> str:
    """For a match that ended level and must have a winner."""
    return str(_TIE_QUESTIONS[scheme.equal_levels])


def question_if_level(scheme: Scheme) -> str:
    """For a form that is filled in before the score is known."""
    return gettext("Only if the score is level: %(question)s") % {"question": tie_question(scheme)}
