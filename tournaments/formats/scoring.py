"""What a result is worth under a scheme."""

from collections.abc import Callable
from decimal import Decimal

from tournaments.formats.errors import ResultError
from tournaments.formats.results import LEVEL_STEPS, Fixture, Order, Outcome, Result, Score, partner_place
from tournaments.formats.scheme import Basis, EqualLevels, Scheme


def score_result(scheme: Scheme, result: Result) -> tuple[Score, Score]:
    """Both sides' scores. Raises `ResultError` if the result lacks what the scheme goes by.

    >>> [score.level_points for score in score_result(Scheme(), Result(levels=("K", "8")))]
    [Decimal('18'), Decimal('8')]
    """
    if result.is_sealed:
        return Score(), Score()
    match result.outcome:
        case Outcome.PLAYED:
            return _played(scheme, result)
        case Outcome.FORFEIT:
            return _forfeited(scheme, result)
        case Outcome.BYE:
            return Score(scheme.bye, scheme.level_bye, wins=int(scheme.bye_is_win), byes=1), Score()
        case Outcome.ABSENT:
            return Score(scheme.forfeit_loss, scheme.level_forfeit_loss, losses=1, forfeits=1), Score()
        case Outcome.SAT_OUT:
            return Score(scheme.sat_out, scheme.level_sat_out), Score()
        case Outcome.BOTH_ABSENT:
            absent = Score(scheme.both_absent, scheme.level_both_absent, losses=1, forfeits=1)
            return absent, absent


def score_fixture(scheme: Scheme, fixture: Fixture) -> tuple[Score, Score]:
    """Both sides' scores, added over the tables that have finished."""
    if fixture.scores:
        return fixture.scores
    if not fixture.results:
        return Score(), Score()
    first, second = score_result(scheme, fixture.results[0])
    for result in fixture.results[1:]:
        more = score_result(scheme, result)
        first, second = first.plus(more[0]), second.plus(more[1])
    return first, second


def fixture_scorer(scheme: Scheme) -> Callable[[Fixture], tuple[Score, Score]]:
    """`score_fixture` for many fixtures. A large event has thousands, but few different results."""
    known: dict[tuple[Result, ...], tuple[Score, Score]] = {}

    def score(fixture: Fixture) -> tuple[Score, Score]:
        return (
            fixture.scores
            or known.get(fixture.results)
            or known.setdefault(fixture.results, score_fixture(scheme, fixture))
        )

    return score


def score_meeting(scheme: Scheme, fixture: Fixture) -> tuple[Score, Score]:
    """A fixture counted as one match, which goes to the side that wins more tables. Nothing while open."""
    first, second = score_fixture(scheme, fixture)
    if not fixture.sides[1]:
        bye = Score(scheme.bye, wins=int(scheme.bye_is_win), byes=1)
        return bye if first.byes else Score(), Score()
    lead, playing = first.wins - second.wins, fixture.tables - len(fixture.results)
    if abs(lead) > playing:
        won, lost = Score(scheme.win, wins=1), Score(scheme.loss, losses=1)
        return (won, lost) if lead > 0 else (lost, won)
    drawn = Score(scheme.draw, draws=1) if not playing and (first.wins or first.draws) else Score()
    return drawn, drawn


def fixture_winner(scheme: Scheme, fixture: Fixture) -> int | None:
    """The side that advances from a finished fixture, or None when it is level or nobody came.

    Several tables go by match points, then level points, then the fixture's `decider`.
    """
    first, second = ((s.match_points, s.level_points, s.wins) for s in score_fixture(scheme, fixture))
    return fixture.decider if first == second else int(second > first)


def hand_points(scheme: Scheme, hands: tuple[Order, ...]) -> tuple[int, int]:
    """What each side has made from these finishing orders."""
    points = [0, 0]
    for order in hands:
        points[order[0] % 2] += scheme.hand_values[partner_place(order)]
    return points[0], points[1]


def progress(scheme: Scheme, result: Result) -> tuple[int, int] | None:
    """How far each side got, in the scheme's basis: levels above 2, or hand points. None if unknown."""
    if scheme.basis == Basis.LEVELS:
        return (LEVEL_STEPS[result.levels[0]], LEVEL_STEPS[result.levels[1]]) if result.levels else None
    if result.hand_points is None and result.hands:
        return hand_points(scheme, result.hands)
    return result.hand_points


def is_removed(scheme: Scheme, forfeits: int, in_a_row: int = 0) -> bool:
    """Whether an entry that has forfeited so many matches, in all and in succession, is out."""
    return 0 < scheme.forfeit_limit <= forfeits or 0 < scheme.forfeits_in_a_row <= in_a_row


def _played(scheme: Scheme, result: Result) -> tuple[Score, Score]:
    reached = progress(scheme, result)
    if reached is None:
        raise ResultError(f"{scheme.basis}_required")
    winner = _leader(scheme, result, reached)
    if winner is None:
        winner = result.winner
    return _played_side(scheme, reached, 0, winner), _played_side(scheme, reached, 1, winner)


def _played_side(scheme: Scheme, reached: tuple[int, int], side: int, winner: int | None) -> Score:
    won, drew, lost = winner == side, winner is None, winner == 1 - side
    match_points = scheme.win if won else scheme.draw if drew else scheme.loss
    level_points = _level_points(scheme, reached, side, winner)
    own, other = reached[side], reached[1 - side]
    return Score(match_points, level_points, int(won), int(drew), int(lost), 0, 0, own - other, own)


def _forfeited(scheme: Scheme, result: Result) -> tuple[Score, Score]:
    side = 1 if result.winner else 0
    level_points = scheme.level_forfeit_win
    if reached := progress(scheme, result):
        earned = _level_points(scheme, reached, side, _leader(scheme, result, reached))
        level_points = max(level_points, earned)
    stayed = Score(scheme.forfeit_win, level_points, wins=1)
    left = Score(scheme.forfeit_loss, scheme.level_forfeit_loss, losses=1, forfeits=1)
    return (left, stayed) if side else (stayed, left)


def _leader(scheme: Scheme, result: Result, reached: tuple[int, int]) -> int | None:
    if reached[0] != reached[1]:
        return int(reached[1] > reached[0])
    if scheme.equal_levels == EqualLevels.OWN_HAND and result.winner is None:
        return result.won_last_hand  # Winning a hand makes the next one a side's own.
    return result.won_last_hand if scheme.last_hand_breaks_tie else None


def _level_points(scheme: Scheme, reached: tuple[int, int], side: int, winner: int | None) -> Decimal:
    if scheme.basis == Basis.HAND_POINTS:
        return Decimal(reached[side])
    if winner is None:
        return scheme.level_total / 2
    share = scheme.level_base + scheme.level_step * abs(reached[0] - reached[1])
    if scheme.level_cap:
        share = min(share, scheme.level_total)
    return share if winner == side else scheme.level_total - share
