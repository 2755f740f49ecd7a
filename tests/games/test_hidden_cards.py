"""No frame tells a seat, or a spectator, about a card that it may not know."""

import json
import os
import re
from collections import Counter

import pytest

from games import store
from games.engine import events as hand_events
from games.flow import events as e
from games.flow import fold
from tests.support.tables import make_match, sensible_move

CARD = re.compile(r'"([SHCD][2-9TJQKA]|SB|HR)"')
MATCHES = int(os.environ.get("GUANDAN_TEST_MATCHES", 3))


def public_cards(records):
    """Worked out from the stream, without the code that builds views: the cards of one hand on show."""
    shown = set()
    for event in (record.event for record in records):
        if isinstance(event, hand_events.HandDealt):
            shown = {event.shown_card}
        elif isinstance(event, hand_events.CardsPlayed):
            shown |= set(event.cards)
        elif isinstance(event, hand_events.TributesDelivered | hand_events.ReturnsDelivered):
            shown |= {card for _, _, card in event.transfers}
    return shown


def leaks(frames, seat, records):
    states = [fold.apply(None, records[0])]
    for record in records[1:]:
        states.append(fold.apply(states[-1], record))
    secrets = [
        records[0].event.salt,
        *(r.event.secret for r in records if isinstance(r.event, e.DealCommitted)),
    ]
    secrets += [record.hash for record in records if record.hash != states[-1].receipt]
    hidden_text = re.compile("|".join(secret[:16] for secret in secrets))

    def knowable(seq):
        deal = states[seq - 1].deal
        hand = [record for record in records[:seq] if deal and record.stream == deal]
        return public_cards(hand) | set(hand[0].event.holdings[seat] if hand and seat is not None else ())

    found, seq = [], 1
    for frame in frames:
        found += hidden_text.findall(json.dumps(frame))
        seq = frame["seq"] if frame["type"] == "update" else seq
        parts = [(event["seq"], event) for event in frame.get("events", ())]
        for at, part in [*parts, (seq, frame | {"events": None})]:
            # What a wild stands for is not a card that anyone holds.
            text = re.sub(r'"means": \[.*?\]', "", json.dumps(part))
            if cards := set(CARD.findall(text)):
                found += cards - knowable(at)
        if frame["type"] == "update" and frame["hand"]:
            holdings = states[seq - 1].hand.holdings
            assert (
                frame["you"] is None
                if seat is None
                else Counter(frame["you"]["holding"]) == Counter(holdings[seat])
            )
            found += [
                count
                for other, count in enumerate(frame["hand"]["counts"])
                if other != seat and (count or 0) > 10
            ]
    return found


@pytest.mark.parametrize("seed", range(MATCHES))
def test_no_frame_holds_a_hidden_card(open_socket, players, seed):
    match = make_match(players, seed=seed, max_hands=3, between_hands_seconds=0)
    clients = [open_socket(match, player, query="?since=0") for player in [*players, None]]
    for client in clients[:4]:
        client.ask("ready")
    # The basic bot chooses each move. Questions and wrong moves put answers and errors among the frames.
    for client in clients[1:4]:
        client.until(lambda state: state["hand"])
    while not (table := store.load(match.pk)).is_over:
        if not table.awaited:
            clients[0].until(lambda state, seq=table.seq: state["seq"] > seq)
            continue
        client = clients[table.awaited[0]]
        client.until(lambda state, seq=table.seq: state["seq"] >= seq)
        if table.seq % 10 == 0:
            client.ask("hints")
            client.ask("play", cards=list(table.hand.holdings[(table.awaited[0] + 1) % 4]))
        client.ask(**sensible_move(table, table.awaited[0]))
    clients.append(open_socket(match, query="?since=0"))
    records = store.records_of(match.pk)
    for seat, client in zip([0, 1, 2, 3, None, None], clients, strict=True):
        client.until(lambda state: state["table"]["result"])
        assert leaks(client.frames, seat, records) == []

    # The search itself is sound: it objects to one seat's frames in a spectator's hands.
    assert leaks([frame | {"hand": None} for frame in clients[0].frames[:20]], None, records)
