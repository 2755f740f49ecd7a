"""Decisions a CPU second in uniformly random play.

A decision lists the legal plays, picks one of them or the pass, has it judged and applies its events.
Forced passes count. Shuffling is left out, as are hashing and storage.
"""

import random
import statistics
import sys
import time

from games.bots.arena import open_board
from games.engine.commands import Move, Pass, PlayCards
from games.engine.hand import HandState, apply, decide, replay
from games.engine.plays import legal_plays

TARGET = 50_000
RUNS = 5
HANDS_A_RUN = 400


def play_at_random(state: HandState, chance: random.Random) -> int:
    """Plays the hand to its end, and returns how many decisions that took."""
    decisions = 0
    while state.awaited:
        seat = state.awaited[0]
        plays = legal_plays(state.holdings[seat], state.level, state.to_beat)
        choice = chance.randrange(len(plays) + (state.to_beat is not None))
        move: Move
        if choice == len(plays):
            move = Pass(seat)
        else:
            move = PlayCards(seat, plays[choice].cards, str(plays[choice].reading))
        for event in decide(state, move):
            state = apply(state, event)
        decisions += 1
    return decisions


def measure(seed: int) -> float:
    """Each seed has deals of its own, so that no run profits from what an earlier one cached."""
    hands = [replay(open_board(seed, number)) for number in range(HANDS_A_RUN)]
    chance = random.Random(seed)
    started = time.process_time()
    decisions = sum(play_at_random(state, chance) for state in hands)
    return decisions / (time.process_time() - started)


def main() -> int:
    rates = [measure(seed) for seed in range(RUNS)]
    median = statistics.median(rates)
    print(
        f"engine: {median:,.0f} decisions a CPU second (median of {RUNS} runs of {HANDS_A_RUN} hands, "
        f"{min(rates):,.0f} to {max(rates):,.0f}); target {TARGET:,} or more"
    )
    return 0 if median >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
