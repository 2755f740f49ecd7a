"""Fits the evaluation's weights to the results of playouts: python -m games.bots.strong.fit HANDS SEED.

The bot plays itself with no search. At each choice, some options are played out in the real deal and in
guessed ones, and least squares finds the weights that best explain how the options differ.
"""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from games.bots.arena import open_board
from games.bots.base import play_or_pass
from games.bots.strong.evaluation import WEIGHTS_FILE, Evaluator
from games.bots.strong.options import Option, options_of
from games.bots.strong.playout import play_out
from games.bots.strong.split import split
from games.bots.strong.unseen import UnseenCards
from games.engine.hand import HandState, apply, decide, replay
from games.engine.seats import is_double_down
from games.engine.views import seat_view

_BEST_OPTIONS, _OTHER_OPTIONS = 5, 1
_GUESSES = 5
_SHRINKAGE = 2.0


class _Choice(NamedTuple):
    situation: str
    features: list[dict[str, float]]  # by option
    outcomes: list[float]


def _choices(state: HandState, rng: random.Random) -> Iterator[_Choice]:
    while state.awaited and not is_double_down(state.order):
        seat = state.awaited[0]
        view = seat_view(state, seat)
        options = options_of(view)
        if len(options) > 1:
            unseen = UnseenCards(view)
            evaluator = Evaluator(view, unseen)
            options.sort(key=evaluator.worth, reverse=True)
            tried = _some(options, rng)
            deals = [state.holdings, *unseen.deals(rng, _GUESSES)]
            hands = [[split(holding, view.level).hand for holding in deal] for deal in deals]
            outcomes = [
                sum(play_out(view, one, deal, unseen.counts) for deal in hands) / len(hands) for one in tried
            ]
            yield _Choice(evaluator.situation, [evaluator.features(option) for option in tried], outcomes)
        for event in decide(state, play_or_pass(seat, options[0].play)):
            state = apply(state, event)


def _some(options: list[Option], rng: random.Random) -> list[Option]:
    others = options[_BEST_OPTIONS:]
    return options[:_BEST_OPTIONS] + rng.sample(others, min(len(others), _OTHER_OPTIONS))


def _fitted(choices: list[_Choice]) -> dict[str, float]:
    names = sorted({name for choice in choices for features in choice.features for name in features})
    moments, products = _SHRINKAGE * np.eye(len(names)), np.zeros(len(names))
    for choice in choices:
        rows = np.array(
            [[features.get(name, 0) for name in names] for features in choice.features], dtype=float
        )
        rows -= rows.mean(axis=0)  # only the differences within one choice matter
        moments += rows.T @ rows
        products += rows.T @ np.array(choice.outcomes)
    weights = np.linalg.solve(moments, products).round(3).tolist()
    return {name: weight for name, weight in zip(names, weights, strict=True) if weight}


def _main() -> None:
    parser = argparse.ArgumentParser(description=f"Rewrites {WEIGHTS_FILE.name}.")
    parser.add_argument("hands", type=int)
    parser.add_argument("seed", type=int)
    arguments = parser.parse_args()
    rng, by_situation = random.Random(arguments.seed), defaultdict(list)
    for number in range(arguments.hands):
        for choice in _choices(replay(open_board(arguments.seed, number)), rng):
            by_situation[choice.situation].append(choice)
    weights = {situation: _fitted(choices) for situation, choices in sorted(by_situation.items())}
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    _main()
