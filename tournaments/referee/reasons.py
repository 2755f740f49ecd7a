"""Preset reasons that several kinds of ruling share, and translating a stored one."""

from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from tournaments.referee import registry
from tournaments.referee.models import Topic

# Between a tapped reason and the referee's own words.
JOINER = " – "

UNSPORTING = _("Unsporting conduct")
ILLNESS, ABSENCE = _("A player is unwell"), _("A player has to go")
OVERTURNED = _("The earlier ruling was wrong")
CONDUCT = (Topic.LATE.label, Topic.SIGNALS.label, Topic.SLOW.label, UNSPORTING)
REAL_CARD_OFFENCES = (Topic.OUT_OF_TURN.label, Topic.EXPOSED.label, Topic.TRIBUTE.label)


def in_readers_language(reason: str) -> str:
    """A preset reason is stored in its referee's language, so translate it. Typed text stays as it is."""
    preset, joiner, own_words = reason.partition(JOINER)
    return f"{_by_wording().get(preset, preset)}{joiner}{own_words}"


@cache
def _by_wording() -> dict[str, str | Promise]:
    presets = [
        preset
        for kind in registry.all_kinds()
        for online in (True, False)
        for preset in kind.reasons_for(online=online)
    ]
    found: dict[str, str | Promise] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found |= {str(preset): preset for preset in presets}
    return found
