"""Monte Carlo search: plays the best options out in sampled deals, and prunes those that fall behind."""

import random

from games.bots.strong.options import Option
from games.bots.strong.playout import play_out
from games.bots.strong.split import split
from games.bots.strong.unseen import UnseenCards
from games.engine.views import SeatView

_MAX_OPTIONS = 6
_DEALS_A_ROUND = 8
_ROUNDS = 6
# The evaluation is a prior, with the weight of this many playouts.
_PRIOR_DEALS = 16
# An option is dropped when it trails by this, divided by the root of the playouts behind its figure.
_MARGIN = 1.1


def search(
    view: SeatView, unseen: UnseenCards, rated: list[tuple[float, Option]], rng: random.Random
) -> list[tuple[float, Option]]:
    """Re-rates the best options. Input and output are sorted best first. Counts bound the work, not time."""
    rated, weight = rated[:_MAX_OPTIONS], _PRIOR_DEALS
    for _ in range(_ROUNDS):
        rated = [entry for entry in rated if rated[0][0] - entry[0] < _MARGIN / weight**0.5]
        if len(rated) == 1:
            break
        totals = [worth * weight for worth, _ in rated]
        for holdings in unseen.deals(rng, _DEALS_A_ROUND):
            others = [split(holding, view.level).hand for holding in holdings]
            for index, (_, option) in enumerate(rated):
                totals[index] += play_out(view, option, others, unseen.counts)
        weight += _DEALS_A_ROUND
        rated = [(total / weight, option) for total, (_, option) in zip(totals, rated, strict=True)]
        rated.sort(key=lambda entry: -entry[0])
    return rated
