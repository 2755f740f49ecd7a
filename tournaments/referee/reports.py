"""What a case's report shows to one reader."""

from typing import Any

from django.urls import reverse

from games import store
from games.engine.events import CardsPlayed
from games.flow.fold import MOVES
from games.wording import SEAT_NAMES, SUIT_SIGNS, level_text
from tournaments.permissions import is_own_match, may_organise, may_referee
from tournaments.referee import selectors, wording
from tournaments.referee.models import Case
from tournaments.referee.panels import Caller
from tournaments.selectors.pairings import with_people
from tournaments.wording.labels import SIDES


def report_of(case: Case, reader: Caller) -> dict[str, Any]:
    [pairing] = with_people([reader.pairing])
    user = reader.user
    is_referee = user is not None and may_referee(user, case.tournament, pairing)
    is_party = reader.has_token or (user is not None and is_own_match(user, pairing))
    related = case.appeal_of or getattr(case, "appeal", None)
    return {
        "case": case,
        "tournament": case.tournament,
        "pairing": pairing,
        "sides": [(SIDES[side], pairing.sides[side], pairing.seating[side::2]) for side in (0, 1)],
        "rulings": _with_hashes(case),
        "moment": _moment(case),
        "replay_address": selectors.replay_address(case),
        # While the match is on, a caller's words would be a way to talk to a partner.
        "shows_text": is_referee or case.caller == user or pairing.result_id is not None,
        # Two hashes in a row would let a hidden tribute card be guessed.
        "shows_hashes": pairing.match is not None and pairing.match.is_over,
        "related": related,
        "related_address": related and reader.address("case", related.number),
        "related_rulings": selectors.rulings().filter(case=related) if related else (),
        "may_appeal": is_party and selectors.may_be_appealed(case),
        "is_referee": is_referee,
        "hears_any_appeal": may_organise(reader.actor, case.tournament),
        "back_address": _back_address(reader, is_referee),
    }


def _back_address(reader: Caller, is_referee: bool) -> str:
    pairing = reader.pairing
    if is_referee:
        return reverse("referee:desk", args=[pairing.round.tournament.slug])
    return (
        pairing.match.get_absolute_url()
        if pairing.match
        else reverse("scorekeeping:table", args=[pairing.token])
    )


def _with_hashes(case: Case) -> list[dict[str, Any]]:
    """Each ruling with the hash of its event, by which it is found in the match's record."""
    rulings, match = list(selectors.rulings().filter(case=case)), selectors.match_of(case)
    numbers = [ruling.event for ruling in rulings if ruling.event]
    hashes = dict(match.events.filter(number__in=numbers).values_list("number", "hash")) if match else {}
    return [{"ruling": ruling, "hash": hashes.get(ruling.event or 0)} for ruling in rulings]


def _moment(case: Case) -> dict[str, Any]:
    """The case's event. Only cards that were laid on the table are named."""
    if (match := selectors.match_of(case)) is None or case.event is None:
        return {}
    [record] = store.records_of(match.pk, case.event, case.event)
    event = record.event
    return {
        "hash": record.hash,
        "seat": SEAT_NAMES[event.seat] if isinstance(event, MOVES) else "",
        "type": record.type,
        "cards": " ".join(map(_card_text, event.cards)) if isinstance(event, CardsPlayed) else "",
    }


def _card_text(card: str) -> str:
    return str(wording.JOKERS[card]) if card in wording.JOKERS else SUIT_SIGNS[card[0]] + level_text(card[1])
