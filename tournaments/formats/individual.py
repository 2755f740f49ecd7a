"""The individual event (个人赛), in which partners change every round."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from tournaments.formats._matching import cheapest_pairs, who_can_rest
from tournaments.formats._seating import Pair, Seating, Table
from tournaments.formats.draws import History, Pairing, Reason, ReasonCode, check_entries
from tournaments.formats.errors import NoPairingError
from tournaments.formats.lots import Seed, in_drawn_order
from tournaments.formats.results import EntryId, Fixture

_Partners = Mapping[EntryId, Counter[EntryId]]

_LOOK_AHEAD = 5
_TRIALS = 40


def draw_individual(
    players: Sequence[EntryId],
    fixtures: Iterable[Fixture] = (),
    *,
    seed: Seed = 0,
    rounds_left: int = 0,
    allow_repeats: bool = False,
) -> list[Pairing]:
    """The next round's tables, then a bye for each of the one to three players left over.

    `players` are in the order of the standings. `rounds_left` counts the rounds planned after this
    one: in a small field it keeps this draw from using up partners that those will need.

    Raises `NoPairingError` if a partner must be repeated. With `allow_repeats` as few as can be are.
    """
    check_entries(players, needed=4)
    history = History(fixtures)
    stream = f"{seed}/{len(history.rounds)}"
    pairs = _partner_up(history.bye_order(players), history.partners, stream)
    repeats = _repeats(pairs, history.partners)
    if repeats and not allow_repeats:
        raise NoPairingError("no_new_partners", repeats=repeats)
    seating = Seating(history, len(players))
    tables = seating.improve(seating.tables_for(pairs), stream)
    if not repeats:
        tables = _avoid_dead_end(tables, players, history, seating, min(rounds_left, _LOOK_AHEAD), stream)
    seated = {player for table in tables for pair in table for player in pair}
    bye = (Reason(ReasonCode.BYE_IN_TURN),)
    return [Pairing(table, _reasons(table, history)) for table in tables] + [
        Pairing(((player,), ()), bye) for player in players if player not in seated
    ]


def most_individual_rounds(count: int) -> int:
    """How many rounds this many players can have before their possible partnerships run out."""
    return count * (count - 1) // (count // 4 * 4) if count >= 4 else 0


def _partner_up(due: Sequence[EntryId], partners: _Partners, stream: str) -> list[Pair]:
    """Drawn partners with the fewest repeats, leaving out those first in `due` that can be spared."""
    resting = {due[i] for i in who_can_rest(due, [partners[player] for player in due], len(due) % 4)}
    order = in_drawn_order((player for player in due if player not in resting), stream, "partners")
    # Wide enough to hold a best answer, by the argument that narrows the Swiss draw.
    reach = 2 * max(len(partners[player]) for player in order) + 1
    edges = [
        (i, j, partners[order[i]][order[j]]) for j in range(len(order)) for i in range(max(0, j - reach), j)
    ]
    return [(order[i], order[j]) for i, j in cheapest_pairs(len(order), edges)]


def _repeats(pairs: Iterable[Pair], partners: _Partners) -> int:
    return sum(second in partners[first] for first, second in pairs)


def _avoid_dead_end(
    tables: list[Table],
    players: Sequence[EntryId],
    history: History,
    seating: Seating,
    rounds: int,
    stream: str,
) -> list[Table]:
    """These tables if the coming rounds can follow them, or else the best found that they can."""
    if (
        not rounds
        or max(len(history.partners[player]) for player in players) + rounds < len(players) // 4 * 2
    ):
        return tables
    trials = [f"{stream}/{trial}" for trial in range(_TRIALS)]
    pairs = [pair for table in tables for pair in table]
    if any(_can_follow(pairs, players, history, rounds, trial) for trial in trials):
        return tables
    options = []
    for trial in trials:
        pairs = _partner_up(
            history.bye_order(in_drawn_order(players, trial, "byes")), history.partners, trial
        )
        if _can_follow(pairs, players, history, rounds, trial):
            options.append(seating.tables_for(pairs))
    return min(options, key=lambda option: sum(map(seating.cost, option)), default=tables)


def _can_follow(
    pairs: list[Pair], players: Sequence[EntryId], history: History, rounds: int, trial: str
) -> bool:
    """Whether one attempt at drawing so many more rounds after these pairs finds new partners."""
    partners = {player: history.partners[player].copy() for player in players}
    byes = history.byes.copy()
    for number in range(rounds):
        for first, second in pairs:
            partners[first][second] = partners[second][first] = 1
        byes.update(set(players).difference(*pairs))
        stream = f"{trial}/{number}"
        pairs = _partner_up(
            sorted(in_drawn_order(players, stream, "byes"), key=byes.__getitem__), partners, stream
        )
        if _repeats(pairs, partners):
            return False
    return True


def _reasons(table: Table, history: History) -> tuple[Reason, ...]:
    partners = _repeats(table, history.partners)
    opponents = sum(other in history.opponents[player] for player in table[0] for other in table[1])
    reasons = [
        Reason(ReasonCode.REPEATED_PARTNERS, {"count": partners})
        if partners
        else Reason(ReasonCode.NEW_PARTNERS)
    ]
    if opponents:
        reasons.append(Reason(ReasonCode.REPEATED_OPPONENTS, {"count": opponents}))
    return tuple(reasons)
