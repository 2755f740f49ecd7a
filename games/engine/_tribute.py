"""Tribute and its return: who gives what to whom."""

from collections.abc import Sequence

from games.engine.cards import BIG_JOKER, STRENGTH, Card, Cards, Rank, is_wild
from games.engine.events import (
    CardReturned,
    HandEvent,
    ReturnsDelivered,
    TributePaid,
    TributeRefused,
    TributesDelivered,
)
from games.engine.seats import Order, is_double_down, last_seats, partner_of, seat_after
from games.engine.state import HandState

_TEN_OR_LESS = "23456789T"


def refusal(holdings: Sequence[Cards], previous_order: Order) -> list[HandEvent]:
    holders = tuple(
        seat for seat in last_seats(previous_order) for card in holdings[seat] if card == BIG_JOKER
    )
    return [TributeRefused(holders, leader=previous_order[0])] if len(holders) == 2 else []


def tribute_choices(state: HandState, seat: int) -> Cards:
    """The different cards that the seat may pay or return now, highest first; none if it owes nothing."""
    if state.phase not in ("tribute", "return") or seat not in state.awaited:
        return ()
    level = state.level
    cards = tuple(dict.fromkeys(state.holdings[seat]))
    if state.phase == "tribute":
        naturals = tuple(card for card in cards if not is_wild(card, level))
        return _of_rank(naturals, naturals[0][1])
    if state.rules.return_card == "any":
        return cards
    low = tuple(card for card in cards if card[1] in _TEN_OR_LESS and card[1] != level)
    return low or _of_rank(cards, cards[-1][1])


def _of_rank(cards: Cards, rank: Rank) -> Cards:
    return tuple(card for card in cards if card[1] == rank)


def pay(state: HandState, seat: int, card: Card) -> list[HandEvent]:
    paid = TributePaid(seat, card)
    order = state.opening.previous_order
    assert order is not None
    if len(state.awaited) > 1:
        return [paid]
    cards = dict((*state.opening.offers, (seat, card)))
    first, strength = order[0], STRENGTH[state.level]
    payers = sorted(cards, key=lambda payer: (-strength[cards[payer][1]], payer != seat_after(first)))
    receivers = (first, partner_of(first))
    transfers = tuple((payer, to, cards[payer]) for payer, to in zip(payers, receivers, strict=False))
    played_out = state.rules.double_down == "play_out" and is_double_down(order) and len(order) == 4
    return [paid, TributesDelivered(transfers, leader=order[-1] if played_out else payers[0])]


def give_back(state: HandState, seat: int, card: Card) -> list[HandEvent]:
    returned = CardReturned(seat, card)
    if len(state.awaited) > 1:
        return [returned]
    cards = dict((*state.opening.offers, (seat, card)))
    transfers = tuple((receiver, payer, cards[receiver]) for payer, receiver, _ in state.opening.tributes)
    return [returned, ReturnsDelivered(transfers)]
