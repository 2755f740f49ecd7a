"""The `basic` bot: sound club play by a few rules of thumb, with no search and no randomness."""

from games.bots.base import acting_seat, give, play_or_pass
from games.bots.plan import Plan, burden, is_bomb, make_plan, split_by_rank, total_burden
from games.engine.cards import HOLDING_SIZE, STRENGTH, Card, without
from games.engine.combinations import Reading, beats, power
from games.engine.commands import Move
from games.engine.plays import Play, legal_plays
from games.engine.seats import SEATS, partner_of, seat_after, side_of
from games.engine.views import SeatView

_NEARLY_OUT = 6  # cards; an opponent with so few must be stopped
_FOLLOW_COST = 0.7  # the most burden worth taking on to beat an ordinary play
_WINNING_BURDEN = 1.0  # with a holding this light, a lead is worth a bomb


class BasicBot:
    def choose(self, view: SeatView) -> Move:
        seat = acting_seat(view)
        if view.tribute_choices:
            return give(seat, view.phase, _card_to_give(view))
        legal = legal_plays(view.holding, view.level, view.to_beat)
        if not legal:
            return play_or_pass(seat, None)
        going_out = [play for play in legal if len(play.cards) == len(view.holding)]
        if going_out:
            return play_or_pass(seat, max(going_out, key=lambda play: power(play.reading, view.level)))
        plan = make_plan(view.holding, view.level)
        return play_or_pass(seat, _follow(view, plan, view.to_beat) if view.to_beat else _lead(view, plan))


def _card_to_give(view: SeatView) -> Card:
    """The card that is missed least, and a low one if there is a choice."""
    plan, strength = make_plan(view.holding, view.level), STRENGTH[view.level]

    def cost(card: Card) -> tuple[bool, float]:
        if card not in plan.loose:
            return True, strength[card[1]]
        return False, _cost_of(plan, (card,), view) + 0.1 * strength[card[1]]

    return min(view.tribute_choices, key=cost)


def _cost_of(plan: Plan, cards: tuple[Card, ...], view: SeatView) -> float:
    """How much heavier the holding gets without some of its loose cards."""
    rest = split_by_rank(without(plan.loose, cards), view.level)
    return total_burden(rest, view.level) - total_burden(plan.sets, view.level)


def _count(view: SeatView, seat: int) -> int:
    count = view.counts[seat]
    return HOLDING_SIZE if count is None else count


def _opponent_counts(view: SeatView) -> list[int]:
    side = side_of(acting_seat(view))
    counts = [_count(view, seat) for seat in SEATS if side_of(seat) != side and seat not in view.order]
    return counts or [HOLDING_SIZE]  # when a double down is played out, no opponent is still in


def _lead(view: SeatView, plan: Plan) -> Play:
    level = view.level
    ordinary = [play for play in plan.plays if not is_bomb(play)]
    if not ordinary:
        return min(plan.plays, key=lambda play: power(play.reading, level))
    ordinary.sort(key=lambda play: -burden(play.reading, level) - 0.03 * len(play.cards))
    if len(plan.plays) == len(ordinary) == 2 and burden(ordinary[-1].reading, level) < 0:
        return ordinary[-1]  # it should hold, and then the other goes out
    opponents = _opponent_counts(view)
    safe = [play for play in ordinary if len(play.cards) not in opponents]
    partner_needs = _count(view, partner_of(acting_seat(view)))
    feeding = [play for play in safe if len(play.cards) == partner_needs <= 2]
    if safe:
        return (feeding or safe)[0]
    return ordinary[-1] if min(opponents) <= 2 else ordinary[0]


def _follow(view: SeatView, plan: Plan, to_beat: Reading) -> Play | None:
    level, seat, holder = view.level, acting_seat(view), view.to_beat_seat
    assert holder is not None
    options = _replies(view, plan, to_beat)
    ordinary = [(cost, play) for cost, play in options if not is_bomb(play)]
    bombs = [play for _, play in options if is_bomb(play)]
    highest = max((play for _, play in ordinary), key=lambda play: power(play.reading, level), default=None)
    if holder == partner_of(seat):
        # The one cause to overtake: the next opponent would go out on the partner's low card or pair.
        exposed = _count(view, seat_after(seat)) == to_beat.size <= 2 and burden(to_beat, level) > 0.5
        return highest if exposed else None
    opponents = _opponent_counts(view)
    if highest and to_beat.size <= 2 and to_beat.size in opponents:
        return highest
    if ordinary and (ordinary[0][0] <= _FOLLOW_COST or (min(opponents) <= _NEARLY_OUT and not bombs)):
        return ordinary[0][1]
    if bombs and (
        0 < _count(view, holder) <= _NEARLY_OUT or total_burden(plan.plays, level) <= _WINNING_BURDEN
    ):
        return bombs[0]
    return None


def _replies(view: SeatView, plan: Plan, to_beat: Reading) -> list[tuple[float, Play]]:
    """The plays that beat, each with what it costs, cheapest first. Sequences are split only in need."""
    level = view.level
    options = [(-burden(run.reading, level), run) for run in plan.runs if beats(run.reading, to_beat, level)]
    options += [(_cost_of(plan, play.cards, view), play) for play in legal_plays(plan.loose, level, to_beat)]
    if not options and min(_opponent_counts(view)) <= 2:
        options = [(_FOLLOW_COST, play) for play in legal_plays(view.holding, level, to_beat)]
    return sorted(options, key=lambda option: option[0])
