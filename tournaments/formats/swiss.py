"""The Swiss draw (积分编排)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum

from tournaments.formats._matching import who_can_rest
from tournaments.formats._swiss_costs import LaterRound, OpeningRound
from tournaments.formats.draws import Entrant, History, Pairing, Reason, ReasonCode, check_entries
from tournaments.formats.errors import NoPairingError
from tournaments.formats.lots import Seed, in_drawn_order
from tournaments.formats.results import EntryId, Fixture


class FirstRound(StrEnum):
    SEEDED = "seeded"
    DRAWN = "drawn"


def draw_swiss(
    entrants: Sequence[Entrant],
    fixtures: Iterable[Fixture] = (),
    *,
    seed: Seed = 0,
    first_round: FirstRound = FirstRound.SEEDED,
    keep_clubs_apart: bool = False,
    allow_rematches: bool = False,
) -> list[Pairing]:
    """The next round's pairings, top table first and any bye last.

    `entrants` are those who play this round, in the order of the standings (for round 1, of the
    seeds). `fixtures` are the stage's earlier rounds. The seed matters only to a drawn first round.

    Raises `NoPairingError` if a rematch cannot be avoided. With `allow_rematches` the draw has as
    few as can be instead.
    """
    check_entries([entrant.id for entrant in entrants], needed=2)
    history = History(fixtures)
    opening = not history.opponents
    by_id = {e.id: e if keep_clubs_apart else replace(e, club="") for e in entrants}
    drawn = opening and first_round == FirstRound.DRAWN
    if drawn:
        order = in_drawn_order(by_id, seed, "first round")
    else:
        order = list(by_id) if opening else sorted(by_id, key=lambda entry: -by_id[entry].score)
    ranks = {entry: rank for rank, entry in enumerate(order, 1)}
    byes = [_bye(order, history, drawn=drawn)] if len(order) % 2 else []
    field = [by_id[entry] for entry in order if not byes or (entry,) != byes[0].sides[0]]

    pairs = (OpeningRound(field) if opening else LaterRound(field, history)).pairs()
    repeats = sum(field[j].id in history.opponents[field[i].id] for i, j in pairs)
    if repeats and not allow_rematches:
        raise NoPairingError("no_pairing_without_rematch", repeats=repeats)

    tables = []
    for i, j in pairs:
        first, second = field[i], field[j]
        places = {"first": ranks[first.id], "second": ranks[second.id]}
        if opening:
            reasons = [Reason(ReasonCode.DRAWN) if drawn else Reason(ReasonCode.SEEDED, places)]
            passed_over = [(first, field[-1 - i]), (second, field[-1 - j])]
        else:
            reasons = [_scores(first, second), Reason(ReasonCode.RANKS, places)]
            passed_over = [(mine, other) for other in field[i + 1 : j] for mine in (first, second)]
        reasons += _obstacles(first, second, passed_over, history)
        tables.append(Pairing(((first.id,), (second.id,)), tuple(reasons)))
    return tables + byes


def _bye(order: list[EntryId], history: History, *, drawn: bool) -> Pairing:
    due = history.bye_order(order)
    met = [{other: len(rounds) for other, rounds in history.opponents[entry].items()} for entry in due]
    (passed_over,) = who_can_rest(due, met, 1)
    entry = due[passed_over]
    lowest = Reason(ReasonCode.BYE_LOWEST, {"rank": order.index(entry) + 1})
    reasons = [Reason(ReasonCode.DRAWN) if drawn else lowest]
    if passed_over:
        reasons.append(Reason(ReasonCode.BYE_PASSED_OVER, {"count": passed_over}))
    if history.byes[entry]:
        reasons.append(Reason(ReasonCode.BYE_REPEATED, {"count": history.byes[entry]}))
    return Pairing(((entry,), ()), tuple(reasons))


def _scores(first: Entrant, second: Entrant) -> Reason:
    high, low = (f"{entrant.score.normalize():f}" for entrant in (first, second))
    if high == low:
        return Reason(ReasonCode.SAME_SCORE, {"score": high})
    return Reason(ReasonCode.NEAR_SCORE, {"first": high, "second": low})


def _obstacles(
    first: Entrant, second: Entrant, passed_over: list[tuple[Entrant, Entrant]], history: History
) -> Iterator[Reason]:
    """What is amiss with a table, or else one example of each thing that kept a nearer opponent away."""
    if rounds := history.opponents[first.id].get(second.id):
        yield Reason(ReasonCode.REMATCH, {"round": max(rounds)})
    elif met := [(a, b) for a, b in passed_over if b.id in history.opponents[a.id]]:
        yield Reason(ReasonCode.AVOIDED_REMATCH, {"entry": met[0][0].id, "other": met[0][1].id})
    if first.club and first.club == second.club:
        yield Reason(ReasonCode.SAME_CLUB)
    elif mates := [(a, b) for a, b in passed_over if a.club and a.club == b.club]:
        yield Reason(ReasonCode.AVOIDED_CLUB, {"entry": mates[0][0].id, "other": mates[0][1].id})
