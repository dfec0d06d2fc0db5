"""Every way that the calls can go, drawn out of the rules as a graph that compiled code can walk."""

from collections.abc import Hashable
from functools import cache
from typing import Annotated, Any

import numpy as np

from ...rules import Calls, Pair, Question, Rules
from ...rules.cards import SUITS
from .bits import NO_TRUMP
from .jit import compiled, record
from .projects import count_projects
from .table import LOCKED, NOBODY, Table, clear

#: A call has one of 32 numbers, as a card has, and a Hokm that names its suit is that suit's last.
CALL_NUMBERS = {
    "pass": 0,
    "hokm": 1,
    "sun": 2,
    "ashkal": 3,
    "kawesh": 6,
    **dict.fromkeys(("double", "triple", "four", "gahwa"), 4),
    **dict.fromkeys(("double:locked", "four:locked"), 5),
    **{f"hokm:{suit}": 8 * number + 7 for number, suit in enumerate(SUITS)},
}
GAMES = ("hokm", "sun", "ashkal")
MOST_STEPS = 1024

STEP = record(
    seat="i8",  # who is asked: NOBODY once the calls are over
    question="i8",
    round="i8",  # from 0
    offered="i8",  # a bit for each call
    after=("i2", 32),  # by call, the next step
    buyer="i8",  # NOBODY until there is a contract
    taker="i8",
    game="i8",
    trump="i8",
    level="i8",
    locked="i8",
)
Step = Annotated[Any, STEP]
Auction = Annotated[Any, STEP[::1]]


@cache
def auction_of(rules: Rules, on_ace: bool, over_100: tuple[bool, bool]) -> Auction:
    """The steps, from the first call on. `over_100` says which teams' Sun may be doubled."""
    score: Pair = (101 * over_100[0], 101 * over_100[1])
    reached = [Calls.open(rules, score, 3, "AS" if on_ace else "7S")]
    numbers = {_essence(reached[0]): 0}
    rows = []
    for calls in reached:
        after = [0] * 32
        for token in calls.offered():
            following = calls.after(token)
            after[CALL_NUMBERS[token]] = number = numbers.setdefault(_essence(following), len(reached))
            if number == len(reached):
                reached.append(following)
        rows.append(step_of(calls, after))
    assert len(rows) <= MOST_STEPS
    return np.array(rows, STEP.dtype)


def _essence(calls: Calls) -> Hashable:
    """What the rest of the calls depends on."""
    if calls.question is None:
        return calls.contract
    spoke_in_round_2 = frozenset(call.seat for call in calls.made if call.round == 2 and call.seat > 1)
    overcallers = spoke_in_round_2 if calls.question is Question.OVERCALL else None
    doubler = calls.made[-1].seat if calls.question is Question.RAISE else None
    return calls.question, calls.waiting, calls.round, calls.contract, overcallers, doubler


def step_of(calls: Calls, after: list[int]) -> tuple[object, ...]:
    asked = (calls.waiting[0], list(Question).index(calls.question)) if calls.question else (NOBODY, 0)
    offered = sum(1 << CALL_NUMBERS[token] for token in calls.offered())
    bought: tuple[int, ...] = (NOBODY, NOBODY, 0, NO_TRUMP, 1, False)
    if contract := calls.contract:
        game, trump = GAMES.index(contract.game), SUITS.index(contract.trump) if contract.trump else NO_TRUMP
        bought = (contract.buyer, contract.taker, game, trump, contract.level, contract.locked)
    return *asked, calls.round - 1, offered, after, *bought


@compiled
def begin(table: Table, end: Step) -> None:
    """Readies a table for the first card, given its rules, its face-up card and eight cards a seat."""
    table.trump, table.buyer, table.taker, table.level = end.trump, end.buyer, end.taker, end.level
    table.rules = table.rules & ~LOCKED | LOCKED * end.locked
    clear(table)
    count_projects(table)
