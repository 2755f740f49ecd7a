"""A hand's replay as one visitor gets it."""

from typing import Any

from django.contrib.auth.models import AnonymousUser

from games.flow.events import MatchEnded
from games.players import describe_players
from games.replay.access import Access
from games.replay.anomalies import anomalies_in
from games.replay.hands import load_hand
from games.replay.policies import Visibility, policy_of
from games.replay.timeline import steps_of


def replay_of(access: Access, deal: int) -> dict[str, Any] | None:
    """None if the visitor may see nothing of it. A look at a live hand is logged."""
    visibility = access.audited_visibility(deal)
    if not visibility:
        return None
    match, seats = access.match, access.outline.hands[deal].seats
    own_seat = seats.get(access.player or "")
    shown = access.seats_shown(deal)
    attempts = match.refused_attempts.filter(deal=deal).order_by("pk")
    if visibility < Visibility.OFFICIAL:
        attempts = attempts.filter(player=access.player) if own_seat is not None else attempts.none()
    moments = load_hand(match, deal)
    if access.permissions.withheld:
        # The match's winner would reveal the results of its other boards.
        moments = [moment for moment in moments if not isinstance(moment.record.event, MatchEnded)]
    steps = steps_of(moments, shown, attempts)
    anomalies = anomalies_in(moments) if visibility == Visibility.OFFICIAL else {}
    texts = policy_of(match).ruling_texts(match, access.user or AnonymousUser())
    for step in steps:
        if step["type"] == "Ruled":
            step["text"] = str(texts.get(step["ruling"], ""))
        elif step["seq"] in anomalies and step["type"] not in ("Refused", "Now"):
            step["sign"] = anomalies[step["seq"]]
    people = describe_players(seats, real_names=access.real_names)
    return {
        "deal": deal,
        "live": moments[-1].after.in_hand,
        "timed": True,
        "shown": shown,
        "own_seat": own_seat,
        "names": {player: card["name"] for player, card in people.items()},
        "steps": steps,
    }
