"""A pasted list of people who have no partner."""

import re
import unicodedata
from collections.abc import Mapping

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import comparable
from core.errors import Refused
from tournaments.models import Entry, Tournament
from tournaments.rosters.matching import entered_people
from tournaments.selectors.identities import Mention, WhichMember, identify, questions_among
from tournaments.services.changes import locked_tournament, require_organiser
from tournaments.services.entries import require_within_limit
from tournaments.services.partners import pair_by_lot

_NUMBERING = re.compile(r"^\s*\d{1,4}(?!\d)\s*[.、):]?")
_BETWEEN = re.compile(r"[、,;/\t]")
_CHINESE_NAMES = re.compile(r"[\u3400-\u9fff]{2,}(?:\s+[\u3400-\u9fff]{2,})+")
_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ ·•.'’-]){0,59}")


def pair_singles(
    tournament: Tournament, text: str, *, by: User, answers: Mapping[str, str], are_namesakes: bool
) -> tuple[list[Entry], list[str]]:
    """The new entries, and the names left over. Raises `WhichMember` to ask who a name is."""
    mentions = _mentions(text)
    with locked_tournament(tournament.pk) as tournament:
        require_organiser(tournament, by)
        require_within_limit(tournament, len(mentions) // tournament.players_per_entry)
        entered = entered_people(tournament)
        if not are_namesakes:
            _refuse_repeats(mentions, set(map(comparable, entered.values())))
        found = identify(tournament.club_id, mentions, answers, taken=entered.keys())
        if any(each.is_open for each in found):
            raise WhichMember(questions_among(found))
        people = [each.person.user if each.person else each.mention.name for each in found]
        entries, left_over = pair_by_lot(tournament, people, by=by)
        return entries, [mentions[place].name for place in left_over]


def _mentions(text: str) -> list[Mention]:
    mentions: list[Mention] = []
    problems = []
    for row, line in enumerate(text.splitlines(), 1):
        for part in _BETWEEN.split(_NUMBERING.sub("", unicodedata.normalize("NFKC", line))):
            part = part.strip()
            for name in part.split() if _CHINESE_NAMES.fullmatch(part) else filter(None, [part]):
                if not _NAME.fullmatch(name):
                    message = _("Line %(line)s: “%(text)s” is not just a name.")
                    problems.append(message % {"line": row, "text": name[:30]})
                # With the name in its key, an answer cannot pass to another person when the list is edited.
                mentions.append(Mention(f"{len(mentions)}-{comparable(name)}", name, row=row))
    if problems:
        raise Refused("misread", " ".join(problems[:20]))
    return mentions


def _refuse_repeats(mentions: list[Mention], seen: set[str]) -> None:
    repeated = []
    for mention in mentions:
        if comparable(mention.name) in seen:
            repeated.append(mention.name)
        seen.add(comparable(mention.name))
    if repeated:
        message = _("Written twice, or entered already: %(names)s. If they are other people, tick the box.")
        raise Refused("same_name", message % {"names": " / ".join(repeated[:20])})
