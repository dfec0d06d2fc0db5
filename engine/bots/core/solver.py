"""The exact outcome of a table if all four seats see every card and play their best.

It is an alpha-beta search that only ever asks "can team 0 reach this figure?", with a memory of the
positions between tricks. The figure is card points, plus one for a Kaboot and less one for suffering it.
"""

from ...rules.scoring import LAST_TRICK
from .bits import BEATING, NO_TRUMP, POINTS, SORTED_TRUMPS, STRENGTH, distinct, lowest, size
from .jit import compiled
from .pruning import FAR, MEMORY_BITS, Solver, Trick, order_follows, order_leads, sure_points
from .table import Table, allowed, duties

_SCATTER = 0x61C88647


@compiled
def _renumbered(cards: int, trump: int) -> int:
    """Trumps trade places with the last suit, and go in order of strength."""
    if trump == NO_TRUMP:
        return cards
    renumbered = 0
    while cards:
        card = lowest(cards)
        renumbered |= 1 << 8 * (card >> 3 ^ trump ^ 3) + STRENGTH[trump, card]
        cards &= cards - 1
    return renumbered


@compiled
def lay_out(solver: Solver, table: Table, nodes: int) -> None:
    """Readies the solver for this table and any that follow from it."""
    for seat in range(4):
        solver.hands[seat] = _renumbered(table.hands[seat], table.trump)
    solver.trump = NO_TRUMP if table.trump == NO_TRUMP else SORTED_TRUMPS
    solver.rules, solver.nodes = table.rules, nodes
    solver.layout += 1


@compiled
def _last_trick(solver: Solver, live: int, leader: int, took: int, left: int) -> int:
    best, winner = lowest(solver.hands[leader] & live), leader
    for step in range(1, 4):
        card = lowest(solver.hands[leader + step & 3] & live)
        if BEATING[solver.trump, best] >> card & 1:
            best, winner = card, leader + step
    return -(took == 2) if winner & 1 else left + (took == 1)


@compiled
def _search(solver: Solver, live: int, seat: int, trick: Trick, took: int, left: int, goal: int) -> int:
    """A bound on team 0's figure from here on: a lower one if it is `goal` or more, or else an upper one.

    `left` is the card points of the tricks that are not yet finished.
    """
    place, lead, best, winner, stake = trick
    trump, hint = solver.trump, -1
    solver.nodes -= 1
    if place == 0:
        if size(live) <= 4:
            return _last_trick(solver, live, seat, took, left) if live else (took == 1) - (took == 2)
        sure = sure_points(solver, live, seat)
        least, most = sure[seat & 1] - (took & 1 == 0), left - sure[1 - (seat & 1)] + (took & 2 == 0)
        if least >= goal or most < goal or solver.nodes < 0:
            return least if least >= goal else most
        key = live | seat << 32 | took << 34 | solver.layout << 36
        scattered = (live + 97 * seat + 389 * took) * _SCATTER & 0xFFFFFFFF
        memo = solver.memory[scattered >> 32 - MEMORY_BITS]
        if memo.key == key:
            least, most, hint = int(memo.least), int(memo.most), int(memo.lead)
            if least >= goal or most < goal:
                return least if least >= goal else most

    duty = duties(solver.rules, trump, place, lead, best, winner == seat ^ 2, live)
    cards = distinct(allowed(solver.hands[seat] & live, duty), live | (place > 0) << best, trump)
    order, count = solver.order[size(live)], 1
    if size(cards) == 1:
        order[0] = lowest(cards)
    elif place:
        count = order_follows(solver, live, seat, trick, cards)
    else:
        count = order_leads(solver, live, seat, cards, hint)

    bound = FAR if seat & 1 else -FAR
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
        memo.key, memo.lead = key, hint
        memo.least, memo.most = (bound, most) if bound >= goal else (least, bound)
    return bound


@compiled
def solve(solver: Solver, table: Table) -> bool:
    """Finishes a table with perfect play. False, with the table as it was, if the nodes run out first."""
    if not table.live:
        return True
    left = LAST_TRICK + table.stake
    for card in range(32):
        left += POINTS[table.trump, card] * (table.live >> card & 1)
    trump = table.trump
    lead, best = lowest(_renumbered(1 << table.lead, trump)), lowest(_renumbered(1 << table.best, trump))
    live, trick = _renumbered(table.live, trump), (table.played & 3, lead, best, table.winner, table.stake)
    least, most = -1, left + 1
    while least < most:
        goal = least + most + 1 >> 1
        bound = _search(solver, live, table.turn, trick, table.took, left, goal)
        if solver.nodes < 0:
            return False
        least, most = (bound, most) if bound >= goal else (least, bound)

    gain = min(max(least, 0), left)
    table.points[0] += gain
    table.points[1] += left - gain
    table.took = 1 if least > left else 2 if least < 0 else 3
    table.live = 0
    return True
