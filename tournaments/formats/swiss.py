"""The Swiss draw (积分编排): by score, by lot, or by lot among equal scores."""

from collections import ChainMap, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from tournaments.formats import lookahead
from tournaments.formats._matching import who_can_rest
from tournaments.formats._swiss_costs import LaterRound, OpeningRound
from tournaments.formats.draws import Entrant, History, Pairing, Reason, ReasonCode, check_entries
from tournaments.formats.errors import NoPairingError
from tournaments.formats.lots import Seed, in_drawn_order
from tournaments.formats.plan import Apart, Draw, FirstRound
from tournaments.formats.results import EntryId, Fixture, Side

# For each entry, how many rules its meeting each other entry would break.
_Breaches = Mapping[EntryId, Mapping[EntryId, int]]
# Two entries, or one with a bye.
_Table = tuple[EntryId, ...]


def draw_swiss(
    entrants: Sequence[Entrant],
    fixtures: Iterable[Fixture] = (),
    *,
    seed: Seed = 0,
    draw: Draw = Draw.SCORE,
    first_round: FirstRound = FirstRound.SEEDED,
    apart: Apart = Apart.NO,
    later_rounds: int = 0,
    given: Sequence[tuple[Side, Side]] = (),
    allow_rematches: bool = False,
) -> list[Pairing]:
    """The next round's pairings, top table first and any bye last.

    `entrants` are those who play this round, in the order of the standings (for round 1, of the seeds).
    `fixtures` are the stage's earlier rounds. The `given` tables are settled, and are not returned.
    The draw leaves room for `later_rounds` more, if any draw can.

    Raises `NoPairingError` if a rematch, or a meeting that is strictly barred, cannot be avoided. With
    `allow_rematches` the draw has as few as can be instead.
    """
    check_entries([entrant.id for entrant in entrants], needed=2)
    history = History(fixtures)
    if draw == Draw.SCORE and first_round == FirstRound.DRAWN and not history.opponents:
        draw = Draw.LOT
    field = _in_order(entrants, history, seed, draw, apart)
    opening = not history.opponents and field[0].score == field[-1].score
    breaches = _breaches(field, history, clubs=apart == Apart.STRICT)
    settled = [first + second for first, second in given]
    seated = {entry for table in settled for entry in table}
    free = [entrant for entrant in field if entrant.id not in seated]
    best = tables = _cheapest(free, history, breaches, opening=opening)
    if later_rounds and len(field) <= lookahead.MAX_ENTRANTS:
        # Where chance decides, nothing outweighs a preference, so later rounds should be able to honour it.
        wishes = [_breaches(field, history, clubs=True)] if apart == Apart.PREFER and draw == Draw.LOT else []
        cost = (OpeningRound(field) if opening else LaterRound(field, breaches)).cost
        ways = (
            _with_future(field, history, each, cost, later_rounds, best, settled)
            for each in (*wishes, breaches)
        )
        tables = next((way for way in ways if way is not None), best)
    _check_breaches([] if allow_rematches else tables, history, breaches)
    explain = _Explanation(field, history, draw, opening=opening)
    usual = set(best)
    return [explain.pairing(table, looked_ahead=table not in usual) for table in tables]


def _in_order(
    entrants: Sequence[Entrant], history: History, seed: Seed, draw: Draw, apart: Apart
) -> list[Entrant]:
    """The order in which neighbours should meet, with only the scores and clubs that this draw heeds."""
    field = [replace(each, club="") for each in entrants] if apart == Apart.NO else list(entrants)
    if draw != Draw.SCORE:
        purpose = f"round {len(history.rounds) + 1}" if history.opponents else "first round"
        by_id = {each.id: replace(each, score=Decimal(0)) if draw == Draw.LOT else each for each in field}
        field = [by_id[entry] for entry in in_drawn_order(by_id, seed, purpose)]
    return sorted(field, key=lambda entrant: -entrant.score)


def _breaches(field: Sequence[Entrant], history: History, *, clubs: bool) -> _Breaches:
    # A club's entries share one mapping, or memory would grow with the square of its size.
    mates: dict[str, dict[EntryId, int]] = defaultdict(dict)
    for entrant in field if clubs else ():
        if entrant.club:
            mates[entrant.club][entrant.id] = 1
    breaches = {}
    for entrant in field:
        club, opponents = mates[entrant.club], history.opponents.get(entrant.id, {})
        met = {other: len(rounds) + (other in club) for other, rounds in opponents.items()}
        breaches[entrant.id] = ChainMap(met, club) if club else met
    return breaches


def _cheapest(field: list[Entrant], history: History, breaches: _Breaches, *, opening: bool) -> list[_Table]:
    byes: list[_Table] = []
    if len(field) % 2:
        due = history.bye_order([entrant.id for entrant in field])
        (position,) = who_can_rest(due, [breaches[entry] for entry in due], 1)
        byes = [(due[position],)]
        field = [entrant for entrant in field if entrant.id != due[position]]
    if not field:
        return byes
    pairs = (OpeningRound(field) if opening else LaterRound(field, breaches)).pairs()
    return [*((field[i].id, field[j].id) for i, j in pairs), *byes]


def _with_future(
    field: list[Entrant],
    history: History,
    breaches: _Breaches,
    cost: Callable[[int, int], int],
    later_rounds: int,
    best: list[_Table],
    settled: list[_Table],
) -> list[_Table] | None:
    """The tables of `best`, or others if the later rounds could not follow those. None if none can."""
    ids = [entrant.id for entrant in field]
    numbers = {entry: number for number, entry in enumerate(ids)}
    bye, count = len(ids), len(ids) + len(ids) % 2
    if sum(len(table) == 1 for table in best + settled) != count - len(ids):
        return None
    allowed = [
        sum(1 << j for j, other in enumerate(ids) if other != entry and other not in breaches[entry])
        for entry in ids
    ]
    if count > bye:
        fewest_byes = min(history.byes[entry] for entry in ids)
        may_rest = [numbers[entry] for entry in ids if history.byes[entry] == fewest_byes]
        for number in may_rest:
            allowed[number] |= 1 << bye
        allowed.append(sum(1 << number for number in may_rest))
    if lookahead.is_safe(min(bits.bit_count() for bits in allowed), count, later_rounds + 1):
        return best
    turn = {numbers[entry]: place for place, entry in enumerate(history.bye_order(ids))}
    unit = 1 + count * max(cost(i, j) for j in range(bye) for i in range(j))

    def cost_with_bye(i: int, j: int) -> int:
        return turn[i] * unit if j == bye else cost(i, j)

    def as_pairs(tables: list[_Table]) -> lookahead.Pairs:
        ends = ([*sorted(numbers[entry] for entry in table), bye] for table in tables)
        return [(each[0], each[1]) for each in ends]

    fixed = as_pairs(settled)
    pairs = lookahead.best_with_future(allowed, cost_with_bye, later_rounds, as_pairs(best) + fixed, fixed)
    if pairs is None:
        return None
    tables = [tuple(ids[each] for each in pair if each != bye) for pair in pairs if pair not in fixed]
    return sorted(tables, key=lambda table: (len(table) == 1, numbers[table[0]]))


def _check_breaches(tables: list[_Table], history: History, breaches: _Breaches) -> None:
    broken = [table for table in tables if len(table) == 2 and table[1] in breaches[table[0]]]
    if broken:
        only_rematches = all(second in history.opponents.get(first, ()) for first, second in broken)
        code = "no_pairing_without_rematch" if only_rematches else "no_pairing_apart"
        raise NoPairingError(code, repeats=len(broken))


class _Explanation:
    """Gives each table the reasons for it."""

    def __init__(self, field: list[Entrant], history: History, draw: Draw, *, opening: bool) -> None:
        self._field, self._history, self._draw, self._opening = field, history, draw, opening
        self._numbers = {entrant.id: number for number, entrant in enumerate(field)}

    def pairing(self, table: _Table, *, looked_ahead: bool) -> Pairing:
        numbers = [self._numbers[entry] for entry in table]
        reasons = [*(self._table(*numbers) if len(table) == 2 else self._bye(*numbers))]
        if looked_ahead:
            reasons.append(Reason(ReasonCode.LOOKED_AHEAD))
        return Pairing((table[:1], table[1:]), tuple(reasons))

    def _table(self, i: int, j: int) -> Iterator[Reason]:
        field = self._field
        first, second = field[i], field[j]
        passed_over: list[tuple[Entrant, Entrant]] = []
        if not self._opening and self._draw != Draw.LOT:
            yield _scores(first, second)
        if self._draw != Draw.SCORE:
            yield Reason(ReasonCode.DRAWN)
        elif self._opening:
            yield Reason(ReasonCode.SEEDED, {"first": i + 1, "second": j + 1})
            last = len(field) - 1 - len(field) % 2
            passed_over = [(field[n], field[last - n]) for n in (i, j) if 0 <= last - n != n]
        else:
            yield Reason(ReasonCode.RANKS, {"first": i + 1, "second": j + 1})
            passed_over = [(mine, other) for other in field[i + 1 : j] for mine in (first, second)]
        yield from _obstacles(first, second, passed_over, self._history)

    def _bye(self, number: int) -> Iterator[Reason]:
        entry, history = self._field[number].id, self._history
        by_lot = self._draw == Draw.LOT or (self._opening and self._draw != Draw.SCORE)
        yield Reason(ReasonCode.DRAWN) if by_lot else Reason(ReasonCode.BYE_LOWEST, {"rank": number + 1})
        if passed_over := history.bye_order(list(self._numbers)).index(entry):
            yield Reason(ReasonCode.BYE_PASSED_OVER, {"count": passed_over})
        if history.byes[entry]:
            yield Reason(ReasonCode.BYE_REPEATED, {"count": history.byes[entry]})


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
