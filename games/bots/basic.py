"""The `basic` bot: sound club play by a few rules of thumb, with no search and no chance."""

from games.bots.base import acting_seat, give, play_or_pass
from games.bots.plan import Plan, burden, is_bomb, make_plan, split_by_rank, total_burden
from games.engine.cards import HOLDING_SIZE, STRENGTH, Card, without
from games.engine.combinations import Reading, beats, power
from games.engine.commands import Move
from games.engine.plays import Play, legal_plays
from games.engine.seats import SEATS, partner_of, side_of
from games.engine.views import SeatView

_NEARLY_OUT = 6  # cards; an opponent with so few must be stopped
_FOLLOW_COST = 0.7  # the most burden worth taking on to beat an ordinary play


class BasicBot:
    def choose(self, view: SeatView) -> Move:
        acting_seat(view)
        if view.tribute_choices:
            return give(view, _card_to_give(view))
        legal = legal_plays(view.holding, view.level, view.to_beat)
        if not legal:
            return play_or_pass(view, None)
        going_out = [play for play in legal if len(play.cards) == len(view.holding)]
        if going_out:
            return play_or_pass(view, max(going_out, key=lambda play: power(play.reading, view.level)))
        plan = make_plan(view.holding, view.level)
        return play_or_pass(view, _follow(view, plan, view.to_beat) if view.to_beat else _lead(view, plan))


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
    return [_count(view, seat) for seat in SEATS if side_of(seat) != side and seat not in view.order]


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
    level = view.level
    assert view.to_beat_seat is not None
    options = [(-burden(run.reading, level), run) for run in plan.runs if beats(run.reading, to_beat, level)]
    options += [(_cost_of(plan, play.cards, view), play) for play in legal_plays(plan.loose, level, to_beat)]
    options.sort(key=lambda option: option[0])
    ordinary = [(cost, play) for cost, play in options if not is_bomb(play)]
    bombs = [play for _, play in options if is_bomb(play)]
    opponents = _opponent_counts(view)
    could_go_out = to_beat.size in opponents and to_beat.size <= 2
    if side_of(view.to_beat_seat) == side_of(acting_seat(view)):
        return None
    urgent = min(opponents) <= _NEARLY_OUT
    if ordinary and could_go_out:
        return max(
            (play for cost, play in ordinary if cost <= max(ordinary[0][0], 2)),
            key=lambda play: power(play.reading, level),
        )
    if ordinary and (ordinary[0][0] <= _FOLLOW_COST or (urgent and not bombs)):
        return ordinary[0][1]
    if bombs and (_count(view, view.to_beat_seat) <= _NEARLY_OUT or total_burden(plan.plays, level) <= 1.0):
        return bombs[0]
    return None
