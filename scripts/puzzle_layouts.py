"""What each legal card brings on every layout of the hidden cards, by the core's solver."""

from collections.abc import Iterator
from itertools import combinations, islice
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.bots.core.guessing import Knowledge, fits
from engine.bots.core.jit import blank, compiled, overwrite, record
from engine.bots.core.position import Position
from engine.bots.core.pruning import Solver
from engine.bots.core.scoring import game_points
from engine.bots.core.solver import lay_out, solve
from engine.bots.core.table import Table, legal, play
from engine.rules import SEATS, SeatView

MOST_LAYOUTS = 150  # so that a person can reason about them, and the plain check can play them all out
NODES = 10**9

Work = Annotated[
    Any,
    record(
        layouts=("i8", (MOST_LAYOUTS, 4)),
        cards=("i8", 8),
        margins=("i8", (MOST_LAYOUTS, 8)),
        sweeps=("i8", (MOST_LAYOUTS, 8)),
    ),
]

_work, _trial, _solver = blank(Work), blank(Table), blank(Solver)


class Outcomes(NamedTuple):
    """A row for each layout, and a column for each legal card."""

    margins: NDArray[np.int64]  # the seat's team's game points less the other's
    sweeps: NDArray[np.int64]  # 1 for its Kaboot, and -1 for theirs


def outcomes_of(view: SeatView) -> Outcomes | None:
    """None if there are too many layouts."""
    position = Position(view)
    placed, possible = position.knowledge.placed.tolist(), position.knowledge.possible.tolist()
    hidden = [1 << card for card in range(32) if not sum(placed) >> card & 1]
    if len(layouts := list(islice(_layouts(hidden, placed, possible), MOST_LAYOUTS + 1))) > MOST_LAYOUTS:
        return None
    cards = [position.numbers[card] for card in view.legal]
    _work.layouts[: len(layouts)], _work.cards[: len(cards)] = layouts, cards
    count = _solve_all(position.knowledge, position.table, _trial, _solver, _work, len(layouts), len(cards))
    return Outcomes(_work.margins[:count, : len(cards)].copy(), _work.sweeps[:count, : len(cards)].copy())


def _layouts(hidden: list[int], placed: list[int], possible: list[int]) -> Iterator[list[int]]:
    if not placed:
        yield []
        return
    elsewhere = 0
    for seat in SEATS[1 : len(placed)]:
        elsewhere |= possible[seat]
    for cards in combinations([card for card in hidden if card & possible[0]], 8 - placed[0].bit_count()):
        rest = [card for card in hidden if card not in cards]
        if not sum(rest) & ~elsewhere:
            for others in _layouts(rest, placed[1:], possible[1:]):
                yield [placed[0] | sum(cards), *others]


@compiled
def _replays(knowledge: Knowledge, table: Table) -> bool:
    """Plays a table up to now, if all that has been seen could have happened on it."""
    if not fits(knowledge, table):
        return False
    for card in knowledge.cards[: knowledge.card_count]:
        if not legal(table) >> card & 1:
            return False
        play(table, card)
    return True


@compiled
def _solve_all(
    knowledge: Knowledge, table: Table, trial: Table, solver: Solver, work: Work, layouts: int, cards: int
) -> int:
    """Fills in a row for each layout that fits, and returns how many did."""
    count, team = 0, knowledge.seat & 1
    for layout in range(layouts):
        for seat in range(4):
            table.hands[seat] = work.layouts[layout, seat]
        if _replays(knowledge, table):
            lay_out(solver, table, NODES)
            for column in range(cards):
                overwrite(trial, table)
                play(trial, work.cards[column])
                solve(solver, trial)
                points = game_points(trial)
                work.margins[count, column] = points[team] - points[1 - team]
                work.sweeps[count, column] = int(trial.took == 1 << team) - int(trial.took == 2 >> team)
            count += 1
    return count
