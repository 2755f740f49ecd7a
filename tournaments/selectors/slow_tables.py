"""A round that is drawn while tables of the one before still play."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import store
from games.flow.outcomes import final_levels, scoring_orders
from tournaments.formats.results import Result
from tournaments.formats.scheme import Basis
from tournaments.formats.scoring import hand_points
from tournaments.models import Pairing, ResultRecord, Round
from tournaments.wording.labels import result_text

Scores = dict[int, Result | None]
"""By pairing, how a table stands. None where a schedule makes that of no account."""


@dataclass(frozen=True, slots=True)
class SlowTable:
    """`changed_standing` is None until its result has come."""

    pairing: Pairing
    score: Result | None
    changed_standing: bool | None

    def __str__(self) -> str:
        words: dict[str, object] = {"pairing": self.pairing, "result": self.pairing.result}
        if self.score is None:
            return _("%(pairing)s was still playing. The schedule does not depend on its score.") % words
        words["score"] = result_text(self.score)
        if self.changed_standing is None:
            return _("%(pairing)s is still playing. This draw counts it as %(score)s.") % words
        if self.changed_standing:
            message = _(
                "%(pairing)s was counted as %(score)s and ended %(result)s. That changed the standings."
            )
        else:
            message = _(
                "%(pairing)s was counted as %(score)s and ended %(result)s. The standings are the same."
            )
        return message % words


def slow_tables(round: Round) -> list[SlowTable]:
    """Those that were still playing when this round was drawn."""
    scores = scores_drawn_from(round)
    pairings = Pairing.objects.filter(pk__in=scores, is_void=False).select_related(
        "round__tournament", "result"
    )
    return [
        SlowTable(pairing, scores[pairing.pk], round.drawn_from[str(pairing.pk)]["changed_standing"])
        for pairing in pairings.order_by("table")
    ]


def scores_drawn_from(round: Round) -> Scores:
    return {
        int(pk): table["score"] and ResultRecord(**table["score"]).unsealed
        for pk, table in round.drawn_from.items()
    }


def needs_score(pairing: Pairing) -> bool:
    return not pairing.settings.stage.has_fixed_schedule


def online_score(pairing: Pairing) -> Result | None:
    """The result of its online table, if that stopped now."""
    if pairing.match_id is None:
        return None
    table, scheme = store.load(pairing.match_id), pairing.settings.scheme
    hands = tuple(scoring_orders(table))
    if scheme.basis == Basis.HAND_POINTS:
        return Result(hand_points=hand_points(scheme, hands), hands=hands)
    return Result(levels=final_levels(table.score), hands=hands)
