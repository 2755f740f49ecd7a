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
from games.flow.ledger import Ledger, Secrets
from games.flow.records import Auto
from games.flow.settings import TableSettings


def create(
    players: Sequence[str | None],
    rules: Rules,
    settings: TableSettings,
    at: int,
    secrets: Secrets,
    boards: Sequence[e.Board] = (),
) -> Ledger:
    if boards:
        # Each board stands alone: points count, and neither levels nor tribute carry over.
        rules = replace(rules, fixed_level=boards[0].level, tribute=False)
        settings = replace(settings, max_hands=len(boards), play_off_tie=False)
    created = e.MatchCreated(secrets(), rules.as_dict(), settings, tuple(players), tuple(boards))
    ledger = Ledger(created, at, secrets)
    _commit_to_next_deal(ledger)
    start_if_ready(ledger, None)
    return ledger


def start_if_ready(ledger: Ledger, last_ready: int | None) -> None:
    table = ledger.table
    if table.status == "waiting" and not table.unready and (table.people or not table.settings.casual):
        ledger.add(outcomes.opening(table, ledger.now, last_ready))
        if not table.pause:
            deal(ledger)


def deal(ledger: Ledger) -> None:
    for event in outcomes.next_deal(ledger.table):
        ledger.add(event)


def make_move(ledger: Ledger, move: Move, auto: Auto | None = None) -> None:
    assert ledger.table.hand is not None
    first, *consequences = decide(ledger.table.hand, move)
    ledger.add(first, auto)
    for event in consequences:
        ledger.add(event)
    if ledger.table.hand.phase == "over":
        close_hand(ledger, "played", ledger.table.hand.order)


def close_hand(ledger: Ledger, outcome: e.HandOutcome, order: tuple[int, ...] = ()) -> None:
    table = ledger.table
    score = outcomes.score_after(table, outcome, order)
    ledger.add(e.HandClosed(table.deal, table.hand_link.hash, outcome, order, score))
    if outcome == "abandoned":
        return
    if not ledger.table.is_redeal_due:
        end_if_decided(ledger, after_hand=True)
    if not ledger.table.is_over:
        _commit_to_next_deal(ledger)


def end_if_decided(ledger: Ledger, *, after_hand: bool = False) -> None:
    table = ledger.table
    cause = outcomes.limit_reached(table, ledger.now)
    if table.play_off:
        if after_hand:
            end(ledger, outcomes.played_result(table, cause or "time"))
    elif cause and table.settings.play_off_tie and leading_side(table.score, table.rules) is None:
        ledger.add(e.PlayOffCalled())
    elif cause:
        end(ledger, outcomes.played_result(table, cause))


def end(ledger: Ledger, result: e.MatchEnded) -> None:
    if ledger.table.in_hand:
        close_hand(ledger, "abandoned")
    ledger.add(result)


def end_without_result(ledger: Ledger, cause: e.EndCause) -> None:
    end(ledger, e.MatchEnded(cause, None, outcomes.final_levels(ledger.table.score)))


def _commit_to_next_deal(ledger: Ledger) -> None:
    table = ledger.table
    secret = table.boards[table.deal].secret if table.boards else ledger.secrets()
    ledger.add(e.DealCommitted(table.deal + 1, shuffle.SHUFFLE_VERSION, shuffle.commitment(secret), secret))
