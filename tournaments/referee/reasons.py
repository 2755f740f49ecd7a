"""The usual reasons for each ruling, so that a referee taps and need not type."""

from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from tournaments.referee.models import Topic
from tournaments.referee.requests import Kind

# Between a tapped reason and the referee's own words.
JOINER = " – "

_CONDUCT = (Topic.LATE.label, Topic.SIGNALS.label, Topic.SLOW.label, _("Unsporting conduct"))
_WITH_REAL_CARDS = (Topic.OUT_OF_TURN.label, Topic.EXPOSED.label, Topic.TRIBUTE.label)
_MISHAPS = (Topic.CONNECTION.label, Topic.WRONG_TAP.label)
_ILLNESS, _ABSENCE = _("A player is unwell"), _("A player has to go")
_OVERTURNED = _("The earlier ruling was wrong")

_OFFENCES = (Kind.WARN, Kind.PENALISE, Kind.VOID, Kind.AWARD, Kind.FORFEIT, Kind.DISQUALIFY)
_GROUNDS = {
    Kind.DISMISS: (_("No rule was broken"), _("Not enough evidence"), _("Settled at the table")),
    Kind.WARN: _CONDUCT,
    Kind.PENALISE: _CONDUCT,
    Kind.PAUSE: (_("The referee is looking into it"), _ILLNESS),
    Kind.RESUME: (_("Everyone is ready to go on"),),
    Kind.ADD_TIME: (_("To make up for lost time"),),
    Kind.REWIND: (*_MISHAPS, _("The clock ran out unfairly")),
    Kind.VOID: (Topic.SIGNALS.label, _("The hand cannot fairly go on"), _OVERTURNED),
    Kind.AWARD: (Topic.SIGNALS.label, _("Unsporting conduct")),
    Kind.HEAD_START: (Topic.LATE.label, _OVERTURNED),
    Kind.SUBSTITUTE: (_ILLNESS, _ABSENCE),
    Kind.GRANT_LEAVE: (_ILLNESS, _ABSENCE),
    Kind.REFUSE_LEAVE: (_("No good reason to leave"),),
    Kind.CORRECT: (Topic.SCORE.label, _OVERTURNED),
    Kind.FORFEIT: (Topic.LATE.label, _("Left the match"), _("Unsporting conduct")),
    Kind.DISQUALIFY: (Topic.SIGNALS.label, _("Unsporting conduct"), _("Somebody else was playing")),
    Kind.LIFT: (_OVERTURNED,),
    Kind.REINSTATE: (_OVERTURNED,),
}


def grounds_for(kind: Kind, *, online: bool) -> tuple[str | Promise, ...]:
    if online:
        return (*((Topic.CONNECTION.label,) if kind in (Kind.VOID, Kind.PAUSE) else ()), *_GROUNDS[kind])
    return (*(_WITH_REAL_CARDS if kind in _OFFENCES else ()), *_GROUNDS[kind])


def in_readers_language(reason: str) -> str:
    """A tapped reason is stored as its referee read it. Their own words stay as they are."""
    ground, joiner, own_words = reason.partition(JOINER)
    return f"{_by_wording().get(ground, ground)}{joiner}{own_words}"


@cache
def _by_wording() -> dict[str, str | Promise]:
    grounds = [
        ground for kind in Kind for online in (True, False) for ground in grounds_for(kind, online=online)
    ]
    found: dict[str, str | Promise] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found |= {str(ground): ground for ground in grounds}
    return found
