"""The exact outcome of a table if all four seats see every card and play their best.

It is an alpha-beta search that only ever asks "can team 0 reach this figure?", with a memory of the
positions between tricks. The figure is card points, plus one for a Kaboot and less one for suffering it.
"""

from typing import Annotated, Any

from ...rules.scoring import LAST_TRICK
from .bits import BEATING, POINTS, STRENGTH, SUIT, distinct, highest, lowest, size
from .jit import compiled, record
from .table import Table, allowed, duties

_MEMORY_BITS = 17
_SCATTER = 0x9E3779B1
_FAR = 1000

Solver = Annotated[
    Any,
    record(
        keys=("i8", 1 << _MEMORY_BITS),
        bounds=("i2", (1 << _MEMORY_BITS, 4)),  # at least, at most, and the lead that last settled it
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
def lay_out(solver: Solver, table: Table, nodes: int) -> None:
    """Readies the solver for this table and any that follow from it."""
    for seat in range(4):
        solver.hands[seat] = table.hands[seat]
    solver.rules, solver.trump, solver.nodes = table.rules, table.trump, nodes
    solver.layout += 1


@compiled
def _contenders(solver: Solver, seat: int, live: int, suit: int) -> int:
    hand = solver.hands[seat & 3] & live
    return int(hand & SUIT[suit] or hand & SUIT[solver.trump])


@compiled
def _promise(solver: Solver, live: int, seat: int, trick: Trick, card: int) -> int:
    """How soon to try a card: points on a trick that the team will win, and none on one that it will lose."""
    place, lead, best, winner, _ = trick
    trump, suit = solver.trump, (lead if place else card) >> 3
    if place == 0 or BEATING[trump, best] >> card & 1:
        best, winner = card, seat
    threats = _contenders(solver, seat + 1, live, suit) if place < 3 else 0
    threats |= _contenders(solver, seat + 3, live, suit) if place == 0 else 0
    ours = (winner ^ seat) & 1 == 0 and not BEATING[trump, best] & threats
    helpers = _contenders(solver, seat + 2, live, suit) & BEATING[trump, best] if place < 2 else 0
    while helpers and not ours:
        ours = not BEATING[trump, highest(helpers)] & threats
        helpers ^= 1 << highest(helpers)

    points, theirs = POINTS[trump, card], solver.hands[seat ^ 1] | solver.hands[seat ^ 3]
    master = not BEATING[trump, card] & SUIT[card >> 3] & live & theirs
    if place == 0:
        replies = size(_contenders(solver, seat + 1, live, suit) or 15) + size(
            _contenders(solver, seat + 3, live, suit) or 15
        )
        return int((100 + points if ours else 50 - 2 * points) - 6 * replies)
    spent = 12 * (card >> 3 == trump and suit != trump) + 14 * (master and winner != seat)
    return int((150 + points if ours else 100 - 2 * points) - spent - (STRENGTH[trump, card] >> 2))


@compiled
def _sure_trumps(solver: Solver, live: int) -> tuple[int, int]:
    """Card points that each team cannot lose: those of the trumps above all of the other team's."""
    trumps = live & SUIT[solver.trump]
    first = (solver.hands[0] | solver.hands[2]) & trumps
    ours = theirs = 0
    rest = trumps
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        higher = BEATING[solver.trump, card] & trumps
        if first >> card & 1:
            ours += POINTS[solver.trump, card] * (higher & ~first == 0)
        else:
            theirs += POINTS[solver.trump, card] * (higher & first == 0)
    return ours, theirs


@compiled
def _search(solver: Solver, live: int, seat: int, trick: Trick, took: int, left: int, goal: int) -> int:
    """A bound on team 0's figure from here on: a lower one if it is `goal` or more, or else an upper one.

    `left` is the card points of the tricks that are not yet finished.
    """
    place, lead, best, winner, stake = trick
    trump, slot, hint = solver.trump, 0, -1
    solver.nodes -= 1
    if place == 0:
        ours, theirs = _sure_trumps(solver, live)
        least, most = ours - (took & 1 == 0), left - theirs + (took & 2 == 0)
        if live == 0:
            return (took == 1) - (took == 2)
        if least >= goal or most < goal or solver.nodes < 0:
            return least if least >= goal else most
        key = live | seat << 32 | took << 34 | solver.layout << 36
        slot = (live + 97 * seat + 389 * took) * _SCATTER >> 32 - _MEMORY_BITS & (1 << _MEMORY_BITS) - 1
        if solver.keys[slot] == key:
            least, most, hint = solver.bounds[slot, 0], solver.bounds[slot, 1], solver.bounds[slot, 2]
            if least >= goal or most < goal:
                return least if least >= goal else most

    duty = duties(solver.rules, trump, place, lead, best, winner == seat ^ 2, live)
    cards = distinct(allowed(solver.hands[seat] & live, duty), live | (place > 0) << best, trump)
    order, count = solver.order[size(live)], size(cards)
    for index in range(count):
        card = lowest(cards)
        cards &= cards - 1
        entry = (_FAR if card == hint else _promise(solver, live, seat, trick, card)) if count > 1 else 0
        entry = entry << 5 | card
        while index and order[index - 1] < entry:
            order[index] = order[index - 1]
            index -= 1
        order[index] = entry

    bound = _FAR if seat & 1 else -_FAR
    for index in range(count):
        card = order[index] & 31
        rest, worth = live ^ 1 << card, stake + POINTS[trump, card]
        wins = place == 0 or BEATING[trump, best] >> card & 1
        top, taker = (card, seat) if wins else (best, winner)
        taken = worth + LAST_TRICK * (rest == 0) if place == 3 else 0
        after = (place + 1 & 3, lead if place else card, top, taker, worth if place < 3 else 0)
        turn, now_took = (seat + 1 & 3, took) if place < 3 else (taker, took | 1 << (taker & 1))
        gain = 0 if taker & 1 else taken
        value = gain + _search(solver, rest, turn, after, now_took, left - taken, goal - gain)
        bound = min(bound, value) if seat & 1 else max(bound, value)
        if (bound >= goal) != (seat & 1):
            hint = card
            break

    if place == 0:
        solver.keys[slot] = key
        solver.bounds[slot, 0], solver.bounds[slot, 1] = (bound, most) if bound >= goal else (least, bound)
        solver.bounds[slot, 2] = hint
    return bound


@compiled
def solve(solver: Solver, table: Table) -> bool:
    """Finishes a table with perfect play. False, with the table as it was, if the nodes run out first."""
    if not table.live:
        return True
    left = LAST_TRICK + table.stake
    for card in range(32):
        left += POINTS[table.trump, card] * (table.live >> card & 1)
    trick = (table.played & 3, table.lead, table.best, table.winner, table.stake)
    least, most = -1, left + 1
    while least < most:
        goal = least + most + 1 >> 1
        bound = _search(solver, table.live, table.turn, trick, table.took, left, goal)
        if solver.nodes < 0:
            return False
        least, most = (bound, most) if bound >= goal else (least, bound)

    gain = min(max(least, 0), left)
    table.points[0] += gain
    table.points[1] += left - gain
    table.took = 1 if least > left else 2 if least < 0 else 3
    table.live = 0
    return True
