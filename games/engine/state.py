"""The state of a hand as a fold over its events. Events are applied without validation."""

from collections.abc import Iterable
from functools import partial
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from games.engine.cards import Card, Cards, Rank, sort_cards, without
from games.engine.combinations import Reading
from games.engine.events import (
    CardReturned,
    CardsPlayed,
    HandDealt,
    HandEnded,
    HandEvent,
    Passed,
    ReturnsDelivered,
    Transfer,
    TributePaid,
    TributeRefused,
    TributesDelivered,
    TrickEnded,
)
from games.engine.rules import Rules, make_rules
from games.engine.seats import Order

Phase: TypeAlias = Literal["tribute", "return", "play", "over"]
Action: TypeAlias = CardsPlayed | Passed
_T = TypeVar("_T")
_NO_ACTIONS = (None, None, None, None)
_ONLY: dict[int | None, tuple[int, ...]] = {None: (), 0: (0,), 1: (1,), 2: (2,), 3: (3,)}


class Opening(NamedTuple):
    """What leads up to the first trick."""

    leader: int | None
    shown_card: Card | None
    previous_order: Order | None
    payers: tuple[int, ...]
    refused_by: tuple[int, ...] = ()
    offers: tuple[tuple[int, Card], ...] = ()  # chosen, out of the holding, and not yet delivered
    tributes: tuple[Transfer, ...] = ()
    returns: tuple[Transfer, ...] = ()


class HandState(NamedTuple):
    rules: Rules
    level: Rank
    opening: Opening
    phase: Phase
    awaited: tuple[int, ...]  # the seats that must act now
    holdings: tuple[Cards, ...]
    order: Order = ()  # the seats that are out
    plays: tuple[CardsPlayed, ...] = ()
    to_beat: Reading | None = None
    actions: tuple[Action | None, ...] = _NO_ACTIONS  # each seat's latest, kept until the next lead
    partner_lead: bool = False  # the lead now awaited comes from a partner who went out

    @property
    def is_opening_lead(self) -> bool:
        return self.phase == "play" and not self.plays


def replay(events: Iterable[HandEvent]) -> HandState:
    state = None
    for event in events:
        state = apply(state, event)
    if state is None:
        raise ValueError("a hand has at least one event")
    return state


def apply(state: HandState | None, event: HandEvent) -> HandState:
    if isinstance(event, HandDealt):
        return _dealt(event)
    if state is None:
        raise ValueError(f"a hand starts with HandDealt, not {type(event).__name__}")
    if isinstance(event, Passed):
        return _passed(state, event)
    if isinstance(event, CardsPlayed):
        return _played(state, event)
    if isinstance(event, TrickEnded):
        return _trick_ended(state, event)
    if isinstance(event, HandEnded):
        return state._replace(phase="over", awaited=(), to_beat=None, order=event.order)
    if isinstance(event, TributePaid | CardReturned):
        return _offered(state, event.seat, event.card)
    if isinstance(event, TributeRefused):
        opening = state.opening._replace(refused_by=event.holders, leader=event.leader)
        return state._replace(phase="play", awaited=(event.leader,), opening=opening)
    return _delivered(state, event)


def _dealt(event: HandDealt) -> HandState:
    return HandState(
        rules=make_rules(options=event.options),
        level=event.level,
        opening=Opening(event.leader, event.shown_card, event.previous_order, event.payers),
        phase="tribute" if event.payers else "play",
        awaited=event.payers or _ONLY[event.leader],
        holdings=tuple(sort_cards(holding, event.level) for holding in event.holdings),
    )


# The next three run for nearly every event, so they spell out the state: `_replace` is far slower.
_state = partial(tuple.__new__, HandState)


def _passed(state: HandState, event: Passed) -> HandState:
    rules, level, opening, phase, _, holdings, order, plays, to_beat, actions, _ = state
    awaited = _ONLY[event.next_seat]
    actions = _with(actions, event.seat, event)
    return _state((rules, level, opening, phase, awaited, holdings, order, plays, to_beat, actions, False))


def _played(state: HandState, event: CardsPlayed) -> HandState:
    rules, level, opening, phase, _, holdings, order, plays, to_beat, actions, _ = state
    seat, awaited = event.seat, _ONLY[event.next_seat]
    holdings = _with(holdings, seat, without(holdings[seat], event.cards))
    order = (*order, seat) if event.went_out else order
    plays += (event,)
    actions = _with(actions if to_beat else _NO_ACTIONS, seat, event)
    to_beat = event.reading
    return _state((rules, level, opening, phase, awaited, holdings, order, plays, to_beat, actions, False))


def _trick_ended(state: HandState, event: TrickEnded) -> HandState:
    rules, level, opening, phase, _, holdings, order, plays, _, actions, _ = state
    awaited, by_partner = _ONLY[event.leader], event.partner_lead
    return _state((rules, level, opening, phase, awaited, holdings, order, plays, None, actions, by_partner))


def _offered(state: HandState, seat: int, card: Card) -> HandState:
    return state._replace(
        awaited=tuple(other for other in state.awaited if other != seat),
        holdings=_with(state.holdings, seat, without(state.holdings[seat], [card])),
        opening=state.opening._replace(offers=(*state.opening.offers, (seat, card))),
    )


def _delivered(state: HandState, event: TributesDelivered | ReturnsDelivered) -> HandState:
    holdings = state.holdings
    for _, receiver, card in event.transfers:
        holdings = _with(holdings, receiver, sort_cards((*holdings[receiver], card), state.level))
    if isinstance(event, TributesDelivered):
        opening = state.opening._replace(offers=(), tributes=event.transfers, leader=event.leader)
        receivers = tuple(sorted(receiver for _, receiver, _ in event.transfers))
        return state._replace(phase="return", awaited=receivers, holdings=holdings, opening=opening)
    opening = state.opening._replace(offers=(), returns=event.transfers)
    return state._replace(phase="play", awaited=_ONLY[opening.leader], holdings=holdings, opening=opening)


def _with(by_seat: tuple[_T, ...], seat: int, value: _T) -> tuple[_T, ...]:
    changed = list(by_seat)
    changed[seat] = value
    return tuple(changed)
