"""One hand from the deal to the finishing order: ``decide`` judges a move, ``apply`` folds in its events."""

import reprlib
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache

from games.engine import _tribute
from games.engine._tribute import tribute_choices
from games.engine.cards import DECK, HOLDING_SIZE, LEVELS, Card, Cards, Rank, is_card, sort_cards, without
from games.engine.commands import Move, Pass, PayTribute, PlayCards, ReturnCard
from games.engine.errors import Refusal, RefusalCode
from games.engine.events import CardsPlayed, HandDealt, HandEnded, HandEvent, Passed, TrickEnded
from games.engine.plays import judge_play
from games.engine.rules import RULES_VERSION, Rules
from games.engine.seats import SEATS, Order, checked_order, is_double_down, is_seat, last_seats, partner_of
from games.engine.state import HandState, apply, replay

__all__ = [
    "HandState",
    "apply",
    "checked_holdings",
    "decide",
    "default_move",
    "open_hand",
    "replay",
    "tribute_choices",
]

_SORTED_DECK = sorted(DECK)
_SEATS_AFTER = [SEATS[seat + 1 :] + SEATS[:seat] for seat in SEATS]
# Cached: the commonest events have few distinct values.
_passed = cache(Passed)
_cards_played = lru_cache(maxsize=4096)(CardsPlayed)
_LEADS_AGAIN = [TrickEnded(seat, partner_lead=False) for seat in SEATS]


def open_hand(
    rules: Rules,
    level: Rank,
    holdings: Sequence[Sequence[Card]],
    *,
    leader: int | None = None,
    shown_card: Card | None = None,
    previous_order: Sequence[int] | None = None,
) -> list[HandEvent]:
    """The first events of a hand. Raises ValueError for a deal that cannot be.

    Given a ``previous_order``, and rules that have tribute, the hand opens with tribute, and ``leader`` and
    ``shown_card`` are not used. Otherwise ``leader`` leads.
    """
    if level not in LEVELS:
        raise ValueError(f"{reprlib.repr(level)} is not a level")
    dealt = checked_holdings(holdings)
    options = rules.as_dict()
    if previous_order is not None and rules.tribute:
        order = checked_order(previous_order)
        opened = HandDealt(RULES_VERSION, options, level, dealt, None, None, order, last_seats(order))
        return [opened, *_tribute.refusal(dealt, order)]
    if leader is None or not is_seat(leader):
        raise ValueError("a hand without tribute needs a leader from 0 to 3")
    if shown_card is not None and shown_card not in dealt[leader]:
        raise ValueError("the leader must hold the shown card")
    return [HandDealt(RULES_VERSION, options, level, dealt, leader, shown_card, None)]


def checked_holdings(holdings: Sequence[Sequence[Card]]) -> tuple[Cards, ...]:
    """The holdings as tuples. Raises ValueError unless they are two decks dealt evenly to four seats."""
    if len(holdings) != len(SEATS):
        raise ValueError(f"there must be 4 holdings, not {len(holdings)}")
    for seat, holding in enumerate(holdings):
        for card in holding:
            if not is_card(card):
                raise ValueError(f"seat {seat} holds {reprlib.repr(card)}, which is not a card")
        if len(holding) != HOLDING_SIZE:
            raise ValueError(f"seat {seat} holds {len(holding)} cards, not {HOLDING_SIZE}")
    cards = [card for holding in holdings for card in holding]
    if sorted(cards) != _SORTED_DECK:
        card, copies = Counter(cards).most_common(1)[0]
        raise ValueError(f"{card} is dealt {copies} times, but two decks have it twice")
    return tuple(map(tuple, holdings))


def decide(state: HandState, move: Move) -> list[HandEvent]:
    """The events that follow from a move. Raises Refusal if the rules do not allow it."""
    phase = state.phase
    if phase == "over":
        raise Refusal(RefusalCode.HAND_OVER)
    if move.seat not in state.awaited or (phase == "tribute" and isinstance(move, ReturnCard)):
        raise Refusal(RefusalCode.NOT_YOUR_TURN)
    if phase == "play":
        if isinstance(move, Pass):
            return _pass(state, state.awaited[0])
        if isinstance(move, PlayCards):
            return _play(state, move)
    return _exchange(state, move)


def default_move(state: HandState, seat: int) -> Move:
    """What an awaited seat does when its time runs out."""
    if seat not in state.awaited:
        raise Refusal(RefusalCode.HAND_OVER if state.phase == "over" else RefusalCode.NOT_YOUR_TURN)
    if state.phase == "tribute":
        return PayTribute(seat, tribute_choices(state, seat)[-1])
    if state.phase == "return":
        return ReturnCard(seat, tribute_choices(state, seat)[-1])
    return Pass(seat) if state.to_beat else PlayCards(seat, state.holdings[seat][-1:])


def _require_held(holding: Cards, cards: Sequence[Card]) -> None:
    if len(cards) == 1 and cards[0] in holding:
        return
    try:
        without(holding, cards)
    except ValueError:
        code = RefusalCode.CARDS_NOT_HELD if all(map(is_card, cards)) else RefusalCode.BAD_CARD
        raise Refusal(code) from None


def _exchange(state: HandState, move: Move) -> list[HandEvent]:
    """Judges any move made before the first trick, and a tribute or return made at any time."""
    seat = move.seat
    if not isinstance(move, Pass):
        _require_held(state.holdings[seat], move.cards if isinstance(move, PlayCards) else [move.card])
    choices = tribute_choices(state, seat)
    if state.phase == "tribute" and isinstance(move, PayTribute) and move.card in choices:
        return _tribute.pay(state, seat, move.card)
    if state.phase == "return" and isinstance(move, ReturnCard) and move.card in choices:
        return _tribute.give_back(state, seat, move.card)
    about_tribute = state.phase == "tribute" or isinstance(move, PayTribute)
    raise Refusal(RefusalCode.WRONG_TRIBUTE if about_tribute else RefusalCode.WRONG_RETURN)


def _play(state: HandState, move: PlayCards) -> list[HandEvent]:
    seat = state.awaited[0]
    holding = state.holdings[seat]
    _require_held(holding, move.cards)
    cards = sort_cards(move.cards, state.level)
    kind, rank, _ = judge_play(cards, move.reading, state.level, state.to_beat)
    went_out = len(cards) == len(holding)
    ending = _ending(state.rules, (*state.order, seat)) if went_out else None
    if ending:
        return [CardsPlayed(seat, cards, kind, rank, went_out, None), ending]
    return [_cards_played(seat, cards, kind, rank, went_out, _next_in(state, seat))]


def _ending(rules: Rules, order: Order) -> HandEnded | TrickEnded | None:
    """What ends there and then when the last seat of ``order`` goes out."""
    if len(order) == 3:
        return HandEnded((*order, *(seat for seat in SEATS if seat not in order)))
    if is_double_down(order) and rules.double_down == "ends":
        return HandEnded(order)
    if len(order) == 1 and rules.partner_lead == "at_once":
        return TrickEnded(partner_of(order[0]), partner_lead=True)
    return None


def _pass(state: HandState, seat: int) -> list[HandEvent]:
    if state.to_beat is None:
        raise Refusal(RefusalCode.MUST_LEAD)
    winner = state.plays[-1].seat
    for other in _SEATS_AFTER[seat]:
        if other == winner:
            break
        if other not in state.order:
            return [_passed(seat, other)]
    return [_passed(seat, None), _trick_won(state, winner)]


def _trick_won(state: HandState, winner: int) -> TrickEnded:
    if winner not in state.order:
        return _LEADS_AGAIN[winner]
    if partner_of(winner) not in state.order:
        return TrickEnded(partner_of(winner), partner_lead=True)
    return TrickEnded(_next_in(state, winner), partner_lead=False)  # a double down that is played out


def _next_in(state: HandState, seat: int) -> int:
    for other in _SEATS_AFTER[seat]:
        if other not in state.order:
            return other
    raise AssertionError("a hand in play has two seats still in")
