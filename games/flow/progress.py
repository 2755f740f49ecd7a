"""The steps that carry a match from its creation to its result."""

from collections.abc import Sequence
from dataclasses import replace

from games.engine import shuffle
from games.engine.commands import Move
from games.engine.hand import decide
from games.engine.match import leading_side
from games.engine.rules import Rules
from games.flow import events as e
from games.flow import outcomes
from games.flow.pending import PendingEvents, Secrets
from games.flow.records import Auto
from games.flow.settings import TableSettings


def create(
    players: Sequence[str | None],
    rules: Rules,
    settings: TableSettings,
    at: int,
    secrets: Secrets,
    boards: Sequence[e.Board] = (),
) -> PendingEvents:
    if boards:
        # Each board stands alone: points count, and neither levels nor tribute carry over.
        rules = replace(rules, fixed_level=boards[0].level, tribute=False)
        settings = replace(settings, max_hands=len(boards), play_off_tie=False)
    created = e.MatchCreated(secrets(), rules.as_dict(), settings, tuple(players), tuple(boards))
    pending = PendingEvents(created, at, secrets)
    commit_to_next_deal(pending)
    start_if_ready(pending, None)
    return pending


def start_if_ready(pending: PendingEvents, last_ready: int | None) -> None:
    state = pending.state
    if state.status == "waiting" and not state.unready and (state.people or not state.settings.casual):
        pending.add(outcomes.opening(state, pending.now, last_ready))
        if not state.pause:
            deal(pending)


def deal(pending: PendingEvents) -> None:
    for event in outcomes.next_deal(pending.state):
        pending.add(event)


def make_move(pending: PendingEvents, move: Move, auto: Auto | None = None) -> None:
    assert pending.state.hand is not None
    first, *consequences = decide(pending.state.hand, move)
    pending.add(first, auto)
    for event in consequences:
        pending.add(event)
    if pending.state.hand.phase == "over":
        close_hand(pending, "played", pending.state.hand.order)


def close_hand(pending: PendingEvents, outcome: e.HandOutcome, order: tuple[int, ...] = ()) -> None:
    state = pending.state
    score = outcomes.score_after(state, outcome, order)
    pending.add(e.HandClosed(state.deal, state.hand_link.hash, outcome, order, score))
    if outcome == "abandoned":
        return
    if not pending.state.is_redeal_due:
        end_if_decided(pending, after_hand=True)
    if not pending.state.is_over:
        commit_to_next_deal(pending)


def end_if_decided(pending: PendingEvents, *, after_hand: bool = False) -> None:
    state = pending.state
    cause = outcomes.limit_reached(state, pending.now)
    if state.play_off:
        if after_hand:
            end(pending, outcomes.played_result(state, cause or "time"))
    elif cause and state.settings.play_off_tie and leading_side(state.score, state.rules) is None:
        pending.add(e.PlayOffCalled())
    elif cause:
        end(pending, outcomes.played_result(state, cause))


def end(pending: PendingEvents, result: e.MatchEnded) -> None:
    if pending.state.in_hand:
        close_hand(pending, "abandoned")
    pending.add(result)


def end_without_result(pending: PendingEvents, cause: e.EndCause) -> None:
    end(pending, e.MatchEnded(cause, None, outcomes.final_levels(pending.state.score)))


def commit_to_next_deal(pending: PendingEvents) -> None:
    state = pending.state
    secret = state.boards[state.deal].secret if state.boards else pending.secrets()
    pending.add(e.DealCommitted(state.deal + 1, shuffle.SHUFFLE_VERSION, shuffle.commitment(secret), secret))
