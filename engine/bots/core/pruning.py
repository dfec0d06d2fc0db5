"""What lets the solver skip most of its tree: which cards to try and in what order, and sure points.

Cards are in the solver's numbering, so of two that could win a trick the higher number does.
The figures that rank the cards are set by hand. They change how fast the answer comes, never the answer.
"""

from typing import Annotated, Any

import numpy as np

from .bits import BEATING, NO_TRUMP, POINTS, SORTED_TRUMPS, SUIT, highest, lowest, size
from .jit import compiled, record

MEMORY_BITS = 16
FAR = 1000
#: By whether a suit is trumps, the card points of each holding in it.
_HOLDING_POINTS = POINTS[[NO_TRUMP, SORTED_TRUMPS], 24:] @ (np.arange(256) >> np.arange(8)[:, None] & 1)

_MEMO = record(key="i8", least="i2", most="i2", lead="i2")
Solver = Annotated[
    Any,
    record(
        # A position between tricks: the least and the most that it is worth, and the lead that settled it.
        memory=(_MEMO.dtype, 1 << MEMORY_BITS),
        order=("i8", (33, 8)),  # by cards left, the moves to try
        hands=("i8", 4),
        rules="i8",
        trump="i8",
        layout="i8",  # counts up, so that what was remembered of another layout never matches
        nodes="i8",  # how many more it may visit
    ),
]
#: The cards in a trick, the first of them, the best of them, its seat, and their points.
Trick = tuple[int, int, int, int, int]


@compiled
def _contenders(solver: Solver, seat: int, live: int, suit: int) -> int:
    hand = solver.hands[seat & 3] & live
    return int(hand & SUIT[suit] or hand & SUIT[solver.trump])


@compiled
def _rank(solver: Solver, live: int, count: int, card: int, promise: int) -> int:
    order, entry = solver.order[size(live)], promise << 5 | card
    place = count
    while place and order[place - 1] < entry:
        order[place] = order[place - 1]
        place -= 1
    order[place] = entry
    return count + 1


@compiled
def _has_neighbour(cards: int, live: int, card: int, above: bool) -> bool:
    """Whether the next live card of its suit, up or down, is one of `cards`."""
    side = live & SUIT[card >> 3] & (-2 << card if above else (1 << card) - 1)
    return bool(side and cards >> (lowest(side) if above else highest(side)) & 1)


@compiled
def _must_beat(trump: int, contenders: int, card: int) -> bool:
    """Whether a seat can play nothing but cards that beat a lead."""
    return bool(contenders and not contenders & ~BEATING[trump, card])


@compiled
def order_leads(solver: Solver, live: int, seat: int, cards: int, hint: int) -> int:
    """Ranks the leads worth trying, and returns how many there are."""
    trump, count, rest = solver.trump, 0, cards
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        suit, points = card >> 3, POINTS[trump, card]
        second, fourth = _contenders(solver, seat + 1, live, suit), _contenders(solver, seat + 3, live, suit)
        helpers = _contenders(solver, seat + 2, live, suit) & BEATING[trump, card]
        wins = not BEATING[trump, card] & (second | fourth)
        if wins and _has_neighbour(cards, live, card, True):
            continue
        beaten = _must_beat(trump, second, card) or _must_beat(trump, fourth, card)
        if beaten and not helpers and _has_neighbour(cards, live, card, False):
            continue
        helped = helpers and not BEATING[trump, highest(helpers)] & (second | fourth)
        promise = 100 + points if wins or helped else 50 - 2 * points
        promise -= 12 * (size(second or 15) + size(fourth or 15))  # few replies make a small tree
        count = _rank(solver, live, count, card, FAR if card == hint else promise)
    return count


@compiled
def order_follows(solver: Solver, live: int, seat: int, trick: Trick, cards: int) -> int:
    """Ranks the cards worth trying, and returns how many there are.

    Neighbours differ only in their points. So on a trick that is surely won only the highest of a run
    need be tried, and on one that is surely lost only the lowest.
    """
    place, lead, best, winner, _ = trick
    trump, suit, count, rest = solver.trump, lead >> 3, 0, cards
    threats = _contenders(solver, seat + 1, live, suit) if place < 3 else 0
    helpers = _contenders(solver, seat + 2, live, suit) if place == 1 else 0
    helped = helpers & BEATING[trump, best] and not BEATING[trump, highest(helpers)] & threats
    theirs = (solver.hands[seat ^ 1] | solver.hands[seat ^ 3]) & live
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        beats = BEATING[trump, best] >> card & 1
        ahead = beats or winner == seat ^ 2
        won = ahead and not BEATING[trump, card if beats else best] & threats
        lost = not ahead and not BEATING[trump, best] & helpers
        if (won or lost) and _has_neighbour(cards, live | 1 << best, card, bool(won)):
            continue
        points, is_master = POINTS[trump, card], not BEATING[trump, card] & SUIT[card >> 3] & theirs
        promise = 150 + points - 6 * (is_master and beats) if won or helped else 100 - 2 * points
        promise -= 14 * is_master + 12 * (card >> 3 != suit and SUIT[trump] >> card & 1)
        count = _rank(solver, live, count, card, promise)
    return count


@compiled
def _points_above(trump: int, suit: int, cards: int, others: int) -> int:
    """The points of those cards of a suit that are higher than all the others."""
    tops = cards >> 8 * suit & 255 & -1 << highest(2 * (others >> 8 * suit & 255) + 1)
    return int(_HOLDING_POINTS[int(SUIT[trump] >> 8 * suit & 1), tops])


@compiled
def sure_points(solver: Solver, live: int, leader: int) -> tuple[int, int]:
    """Card points that the leader's team cannot be denied, and those that the other cannot."""
    trump, hand = solver.trump, solver.hands[leader] & live
    ours, trumps = (solver.hands[leader] | solver.hands[leader ^ 2]) & live, live & SUIT[trump]
    theirs = live & ~ours
    sure = against = 0
    if trumps:
        sure = _points_above(trump, 3, ours, theirs)
        against = _points_above(trump, 3, theirs, ours)
    if not trumps & ~hand:
        for suit in range(4):
            if not trumps & SUIT[suit]:
                sure += _points_above(trump, suit, hand, live & ~hand)
    return sure, against
