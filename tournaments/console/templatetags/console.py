from django import template
from django.utils.translation import gettext

from tournaments.formats.results import Result
from tournaments.formats.scheme import Scheme
from tournaments.formats.scoring import score_result
from tournaments.models import Entry, Pairing, Player
from tournaments.wording.labels import SIDES, points_text, result_text

register = template.Library()


@register.filter
def worth(result: Result, scheme: Scheme) -> str:
    scores = score_result(scheme, result)[: 1 + result.outcome.has_opponent]
    return gettext("Match points %(match)s · Level points %(level)s") % {
        "match": ":".join(points_text(score.match_points) for score in scores),
        "level": ":".join(points_text(score.level_points) for score in scores),
    }


@register.filter
def side_name(side: int) -> str:
    return str(SIDES[side])


register.filter("in_words", result_text)
register.filter("as_points", points_text)


@register.filter
def seated_for(pairing: Pairing, entry: Entry) -> list[Player]:
    """The names on the slip, which are all that tells two tables of one team apart."""
    return [player for player in pairing.seating if player and player.entry_id == entry.pk]
