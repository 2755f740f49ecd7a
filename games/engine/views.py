"""The one place that decides what a viewer may see. A viewer is a seat, or None for a spectator."""

from typing import Any, NamedTuple

from games.engine import events
from games.engine.cards import Card, Cards, Rank
from games.engine.combinations import Reading
from games.engine.events import CardsPlayed, Transfer
from games.engine.hand import tribute_choices
from games.engine.rules import Rules
from games.engine.seats import SEATS, Order
from games.engine.state import Action, HandState, Phase

_ANNOUNCED_COUNT = 10


class SeatView(NamedTuple):
    seat: int | None
    level: Rank
    rules: Rules
    phase: Phase
    awaited: tuple[int, ...]
    holding: Cards  # the viewer's own, highest first
    counts: tuple[int | None, ...]  # None where the rules hide one
    actions: tuple[Action | None, ...]  # each seat's latest in this trick, or in the last until the next lead
    to_beat: Reading | None
    to_beat_seat: int | None
    plays: tuple[CardsPlayed, ...]  # of the whole hand so far
    order: Order
    partner_lead: bool
    shown_card: Card | None
    leader: int | None  # of the first trick, once that is known
    previous_order: Order | None
    payers: tuple[int, ...]
    refused_by: tuple[int, ...]  # the seat of each big joker, if tribute was refused
    tributes: tuple[Transfer, ...]
    returns: tuple[Transfer, ...]
    offered: Card | None  # the viewer's own tribute or return, while the other giver is still choosing
    tribute_choices: Cards

    @property
    def played(self) -> Cards:
        """Every card played so far."""
        return tuple(card for play in self.plays for card in play.cards)


def seat_view(state: HandState, seat: int | None) -> SeatView:
    if seat is not None and seat not in SEATS:
        raise ValueError(f"{seat!r} is not a seat")
    opening = state.opening
    show_all = state.rules.show_counts == "always"
    return SeatView(
        seat=seat,
        level=state.level,
        rules=state.rules,
        phase=state.phase,
        awaited=state.awaited,
        holding=() if seat is None else state.holdings[seat],
        counts=tuple(
            len(holding) if show_all or holder == seat or len(holding) <= _ANNOUNCED_COUNT else None
            for holder, holding in enumerate(state.holdings)
        ),
        actions=state.actions,
        to_beat=state.to_beat,
        to_beat_seat=state.plays[-1].seat if state.to_beat else None,
        plays=state.plays,
        order=state.order,
        partner_lead=state.partner_lead,
        shown_card=opening.shown_card,
        leader=opening.leader,
        previous_order=opening.previous_order,
        payers=opening.payers,
        refused_by=opening.refused_by,
        tributes=opening.tributes,
        returns=opening.returns,
        offered=next((card for giver, card in opening.offers if giver == seat), None),
        tribute_choices=() if seat is None else tribute_choices(state, seat),
    )


# A new event or field stays hidden until it is listed here.
_PUBLIC_FIELDS: dict[type, tuple[str, ...]] = {
    events.HandDealt: (
        "rules_version",
        "options",
        "level",
        "leader",
        "shown_card",
        "previous_order",
        "payers",
    ),
    events.TributeRefused: ("holders", "leader"),
    events.TributePaid: ("seat",),
    events.TributesDelivered: ("transfers", "leader"),
    events.CardReturned: ("seat",),
    events.ReturnsDelivered: ("transfers",),
    events.CardsPlayed: ("seat", "cards", "kind", "rank", "went_out", "next_seat"),
    events.Passed: ("seat", "next_seat"),
    events.TrickEnded: ("leader", "partner_lead"),
    events.HandEnded: ("order",),
}
# Any other event looks the same from every seat as it does to a spectator.
PARTLY_PRIVATE = (events.HandDealt, events.TributePaid, events.CardReturned)


def event_view(event: object, seat: int | None) -> dict[str, Any]:
    """The event's fields that the viewer may know, as JSON values. Others' ``holdings`` are None."""
    visible = {name: getattr(event, name) for name in _PUBLIC_FIELDS.get(type(event), ())}
    if isinstance(event, events.HandDealt):
        visible["holdings"] = [
            cards if holder == seat else None for holder, cards in enumerate(event.holdings)
        ]
    elif isinstance(event, events.TributePaid | events.CardReturned) and event.seat == seat:
        visible["card"] = event.card
    return {name: _as_json(value) for name, value in visible.items()}


def _as_json(value: object) -> object:
    if isinstance(value, dict):
        return {name: _as_json(item) for name, item in value.items()}
    return [_as_json(item) for item in value] if isinstance(value, tuple | list) else value
