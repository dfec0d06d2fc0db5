"""A small network that gives each move a worth in game points, from what one seat can see.

There are three of one shape: for calls, for Hokm and for Sun. Each is a table of rows. A fact about the
position is a row, and a suit's facts are summed. All four suits share the same rows, so whatever is
learned about one holds for the others.
"""

from itertools import count
from math import prod
from pathlib import Path
from typing import Annotated, Any

import numba
import numpy as np
from numpy.typing import NDArray

from ...rules.scoring import TARGET
from ..method import RELUCTANCE, SIGNAL
from .bits import lowest
from .jit import blank, compiled, record
from .lanes import WIDTH, add, dot, load, positives, scale, store, where_positive, zeros

WEIGHTS = Path(__file__).with_name("weights.npz")

CALLS, HOKM, SUN = range(3)
#: The first rows are three square matrices.
POOL, OWN, CONTEXT, FIRST_FACT = range(0, 4 * WIDTH, WIDTH)
ROWS = 1000
GENERAL = 4  # facts about no suit are kept as a fifth suit's

Row = Annotated[Any, numba.float32[::1]]
Learned = Annotated[
    Any,
    record(
        networks=("f4", (3, ROWS, WIDTH)),
        match_chance=("f4", (TARGET, TARGET)),  # by our score, then theirs
        reluctance=("f4", 8),  # by kind of call: see `customs`
        signal="f4",
    ),
]
#: Where one thread does its sums.
Mind = Annotated[
    Any,
    record(
        suits=("f4", (4, WIDTH)),  # each suit, seen alone
        pooled=("f4", WIDTH),
        context=("f4", WIDTH),  # the whole position
        plans=("f4", (4, WIDTH)),  # each suit, seen in that context
        worth=("f4", 32),  # by move
        facts=("u2", (5, 32)),
        counts=("i8", 5),
        traits=("u2", (32, 2)),  # the two rows that describe each move
        work="i8",  # how many positions it has judged
    ),
]


class Rows:
    """Hands out a network's rows, a block for each kind of fact."""

    def __init__(self) -> None:
        self._numbers = count(FIRST_FACT)

    def __call__(self, *shape: int) -> NDArray[np.uint16]:
        block = np.fromiter(self._numbers, np.uint16, prod(shape)).reshape(shape)
        assert block.max() < ROWS
        return block


def read_learned(path: Path = WEIGHTS) -> Learned:
    learned = blank(Learned)
    with np.load(path) as saved:
        learned.networks, learned.match_chance = saved["networks"], saved["match_chance"]
    learned.reluctance, learned.signal = RELUCTANCE, SIGNAL
    return learned


@compiled
def forget(mind: Mind) -> None:
    for suit in range(5):
        mind.counts[suit] = 0


@compiled
def note(mind: Mind, suit: int, fact: int) -> None:
    mind.facts[suit, mind.counts[suit]] = fact
    mind.counts[suit] += 1


@compiled
def judge(learned: Learned, network: int, mind: Mind, moves: int) -> int:
    """Fills in the worth of some moves from the facts noted, and returns the best."""
    rows = learned.networks[network]

    def with_facts(start: Any, suit: int) -> Any:
        total = start
        for place in range(mind.counts[suit]):
            total = add(total, load(rows[mind.facts[suit, place]]))
        return total

    def with_product(start: Any, matrix: int, inputs: Row) -> Any:
        total, active = start, positives(load(inputs))  # most are zero, and can be skipped
        while active:
            unit = lowest(active)
            total = add(total, scale(load(rows[matrix + unit]), inputs[unit]))
            active &= active - 1
        return total

    def rectified(lanes: Any) -> Any:
        return where_positive(lanes, lanes)

    general, pooled = with_facts(zeros(), GENERAL), zeros()
    for suit in range(4):
        alone = rectified(with_facts(general, suit))
        store(mind.suits[suit], alone)
        pooled = add(pooled, alone)
    store(mind.pooled, pooled)
    store(mind.context, rectified(with_product(general, POOL, mind.pooled)))
    context = with_product(zeros(), CONTEXT, mind.context)

    best = lowest(moves)
    while moves:
        suit = lowest(moves) >> 3
        plan = rectified(with_product(context, OWN, mind.suits[suit]))
        store(mind.plans[suit], plan)
        while moves & 255 << 8 * suit:
            move = lowest(moves)
            traits = add(load(rows[mind.traits[move, 0]]), load(rows[mind.traits[move, 1]]))
            mind.worth[move] = dot(plan, traits)
            best = move if mind.worth[move] > mind.worth[best] else best
            moves &= moves - 1
    mind.work += 1
    return int(best)
