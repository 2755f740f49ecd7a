"""The fast rules of thumb by which every seat plays in a playout.

`lead` and `answer` take the play that they choose out of the seat's hand.
"""

from bisect import bisect_right, insort

from games.bots.strong.split import (
    BOMB,
    BURDENS,
    FULL_HOUSE,
    LEVEL_HEIGHT,
    PAIR,
    SINGLE,
    SIZES,
    TRIPLE,
    Hand,
    Shape,
    burden_of,
    count_plays,
)

# How readily each kind is led, beyond its burden. Pairs wait for a triple or for somebody else's lead.
_EAGERNESS = (0.0, -0.9, 0.0, 0.3, 0.4, 0.4)
_CAN_RETAKE, _FEEDS_PARTNER, _LETS_OPPONENT_OUT = 0.3, 1.0, -2.0

# A bomb is played from a holding no heavier than this...
_WINNING_BURDEN = -2.0
# ...give or take these: for each bomb held, against a seat nearly out, and against five or six cards.
_PER_BOMB, _IN_DANGER, _OVER_LONG_PLAY = 0.5, 5.0, -1.5

_NEARLY_OUT = 8  # cards
_URGENT = 6  # cards; against a seat with so few, any pair or triple is split
_LOW = 9  # a play below this height stops nobody


def lead(hands: list[Hand], counts: list[int], seat: int) -> Shape:
    hand = hands[seat]
    if count_plays(hand) == 2 and not hand[BOMB] and (sure := _sure_winner(hands, seat)) is not None:
        return _take(hand, sure, -1)
    feared, partner = (counts[seat - 1], counts[seat - 3]), counts[seat - 2]
    best, best_urge = BOMB, -99.0
    for kind in range(BOMB):
        if heights := hand[kind]:
            size = 5 if kind == TRIPLE and hand[PAIR] else SIZES[kind]
            urge = BURDENS[kind][heights[0]] + _EAGERNESS[kind]
            if BURDENS[kind][heights[-1]] < 0 and len(heights) > 1:
                urge += _CAN_RETAKE
            if size in feared:
                urge += _LETS_OPPONENT_OUT
            elif size == partner:
                urge += _FEEDS_PARTNER
            if urge > best_urge:
                best, best_urge = kind, urge
    if best == SINGLE and 1 in feared and len(hand[SINGLE]) > 1:
        return SINGLE, hand[SINGLE].pop(1)
    return _take(hand, best, 0)


def answer(hand: Hand, counts: list[int], seat: int, to_beat: Shape, holder: int) -> Shape | None:
    kind, height = to_beat
    heights = hand[TRIPLE if kind == FULL_HOUSE else kind]
    can_follow = heights and heights[-1] > height and (kind != FULL_HOUSE or hand[PAIR])
    if holder == seat ^ 2:
        if kind != BOMB and can_follow:
            return _overtake(hand, counts, seat, to_beat)
        return (BOMB, hand[BOMB].pop()) if kind != BOMB and hand[BOMB] and count_plays(hand) == 1 else None
    must_block = kind <= PAIR and kind + 1 in (counts[seat - 1], counts[seat - 3])
    if kind != BOMB and can_follow:
        run_for_it = must_block or (counts[seat] <= 12 and not hand[BOMB] and count_plays(hand) == 2)
        if kind == FULL_HOUSE:
            del hand[PAIR][0]
        return kind, heights.pop(-1 if run_for_it else bisect_right(heights, height))
    if kind <= PAIR:
        floor = height + 1 if must_block or 0 < counts[holder] <= _URGENT else max(height + 1, LEVEL_HEIGHT)
        for larger in range(kind + 1, TRIPLE + 1):
            if hand[larger] and hand[larger][-1] >= floor:
                top = hand[larger].pop()
                insort(hand[larger - kind - 1], top)
                return kind, top
    bombs = hand[BOMB]
    if bombs and bombs[-1] > height and _is_worth_a_bomb(hand, counts[holder], kind):
        return BOMB, bombs.pop(bisect_right(bombs, height))
    return None


def _take(hand: Hand, kind: int, index: int) -> Shape:
    if kind == TRIPLE and hand[PAIR] and (BURDENS[PAIR][hand[PAIR][0]] > 0 or count_plays(hand) <= 2):
        del hand[PAIR][0]
        return FULL_HOUSE, hand[TRIPLE].pop(index)
    return kind, hand[kind].pop(index)


def _sure_winner(hands: list[Hand], seat: int) -> int | None:
    """A kind in which the seat has the best left, as anyone knows who counts the cards."""
    for kind in range(BOMB - 1, -1, -1):
        heights = hands[seat][kind]
        if heights and all(not other[kind] or other[kind][-1] <= heights[-1] for other in hands):
            return kind
    return None


def _overtake(hand: Hand, counts: list[int], seat: int, to_beat: Shape) -> Shape | None:
    kind, height = to_beat
    heights = hand[TRIPLE if kind == FULL_HOUSE else kind]
    if counts[seat - 3] == SIZES[kind] <= 2 and height < _LOW:
        return kind, heights.pop()
    index = bisect_right(heights, height)
    if counts[seat] == SIZES[kind] or (heights[index] < LEVEL_HEIGHT and counts[seat - 2] > _NEARLY_OUT):
        if kind == FULL_HOUSE:
            del hand[PAIR][0]
        return kind, heights.pop(index)
    return None


def _is_worth_a_bomb(hand: Hand, holder_count: int, kind: int) -> bool:
    bombs = len(hand[BOMB])
    if count_plays(hand) <= bombs + 1:
        return True
    limit = _WINNING_BURDEN + _PER_BOMB * bombs
    if 0 < holder_count <= _NEARLY_OUT:
        limit += _IN_DANGER
    if kind > TRIPLE and kind != BOMB:
        limit += _OVER_LONG_PLAY
    return burden_of(hand) <= limit
