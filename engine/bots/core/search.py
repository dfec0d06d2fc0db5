"""One decision: the trials run in rounds, and a move drops out once it is clearly not the best."""

import threading
from collections.abc import Iterable, Mapping
from random import getrandbits
from time import monotonic
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...rules import SeatView
from ...rules.scoring import TARGET
from ..method import Method
from .call_sense import judge_calls
from .card_sense import judge_cards
from .customs import call_favour, card_favour
from .jit import blank
from .network import Mind, read_learned
from .playout import Deal
from .position import Position
from .pruning import Solver
from .table import Table
from .trials import MOST_TRIALS, Trials, seed_guesses, try_calls, try_cards, value_of

LEARNED = read_learned()

WORK_A_MS = 1200  # work is counted in uses of a network, so that a seeded search ignores the clock
SHORTEST_ROUND, LONGEST_ROUND = 2 * WORK_A_MS, 12 * WORK_A_MS
FEWEST_LAYOUTS = 80  # before any move is given up: the one layout that matters may be rare
DOUBT = 2.5  # standard errors
TRIFLE = 0.03  # game points that are not worth more thought
PLAINLY = 0.1  # game points
SURE_SUN, LYING_IN_WAIT = 8, 3  # a Sun worth the first is not passed in hope of the second
TYPICAL_HAND, A_SUN, A_FOUR = 16, 26, 64  # game points

Figures = NDArray[np.float64]


class Standings(NamedTuple):
    """By column of the trials."""

    values: Figures
    errors: Figures  # of each value's gap to the best
    layouts: float  # how many equally likely ones would tell as much as those tried


class _Desk(threading.local):
    """The large records, which each thread keeps from one search to the next."""

    def __init__(self) -> None:
        self.mind, self.trials, self.solver = blank(Mind), blank(Trials), blank(Solver)
        self.deal, self.table = blank(Deal), blank(Table)


_desk = _Desk()


def _score_decides(view: SeatView) -> bool:
    """Whether this is a call on which the match may well end."""
    question = view.calls.question
    return question is not None and max(view.calls.score) >= TARGET - (
        A_SUN if question.is_bidding else A_FOUR
    )


class Search:
    """A thread may run only one at a time."""

    def __init__(self, view: SeatView, moves: Iterable[str], method: Method, seed: int | None) -> None:
        self.position = position = Position(view)
        stand_ins = position.stand_ins(moves)
        self.numbers = sorted(set(stand_ins.values()))
        self.columns = {move: self.numbers.index(number) for move, number in stand_ins.items()}

        knowledge, trials = position.knowledge, _desk.trials
        knowledge.call_looseness, knowledge.card_looseness = method.call_looseness, method.card_looseness
        knowledge.whims = method.whims
        trials.count = trials.guessed = trials.guessed_weight = _desk.mind.work = 0
        trials.moves = self.numbers + [-1] * (len(trials.moves) - len(self.numbers))
        trials.solver_share = method.solver_share * (len(view.cards) <= method.solver_tricks)
        trials.score = position.score[:: -1 if position.seat % 2 else 1]
        trials.for_the_match = max(position.score) >= method.match_from
        won, lost = (value_of(LEARNED, trials, (TYPICAL_HAND, 0), team) for team in (0, 1))
        self.point = (won - lost) / (2 * TYPICAL_HAND)  # what one game point is worth at this score
        self.even = (won + lost) / 2

        trials.favour_share = self.point * method.manners
        self.instinct, self.customs = self._instinct(), self._customs()
        self.trust = method.card_trust if view.trick else method.call_trust
        if knowledge.asked or _score_decides(view):
            self.trust /= 50  # instinct knows little of signals, and nothing of the score
        seed_guesses(getrandbits(32) if seed is None else seed % 2**32)

    def best(self, favour: Mapping[str, float], work: float, deadline: float | None) -> str:
        """The move that does best, counting some game points of favour for each."""
        favourites = [
            max((move for move in self.columns if self.columns[move] == column), key=favour.__getitem__)
            for column in range(len(self.numbers))
        ]
        bonus = np.array([favour[move] for move in favourites], np.float64) + self.customs
        values, tried = self.instinct + bonus, np.zeros(len(bonus), int)
        while np.isfinite(bonus).sum() > 1 and self._may_go_on(work, deadline):
            done = _desk.mind.work
            self.run(min(work, done + min(max(done, SHORTEST_ROUND), LONGEST_ROUND)))
            values, errors, layouts = self.standings(bonus)
            tried[np.isfinite(bonus)] = _desk.trials.count
            if layouts >= FEWEST_LAYOUTS:
                beaten = values + DOUBT * errors < values.max() + TRIFLE
                beaten[values.argmax()] = False
                bonus[beaten] = -np.inf
                _desk.trials.moves[: len(beaten)][beaten] = -1
        move = favourites[self._never_plainly_worse(int(values.argmax()), tried)]
        return "sun" if move == "pass" and self._would_lie_in_wait(tried) else move

    def _would_lie_in_wait(self, tried: NDArray[np.int_]) -> bool:
        if "sun" not in self.columns or (count := tried[self.columns["sun"]]) < FEWEST_LAYOUTS:
            return False
        means = np.average(_desk.trials.outcomes[:count], axis=0, weights=_desk.trials.weights[:count])
        sun, waiting = ((means[self.columns[call]] - self.even) / self.point for call in ("sun", "pass"))
        return bool(sun > SURE_SUN and waiting - sun < LYING_IN_WAIT)

    def _never_plainly_worse(self, chosen: int, tried: NDArray[np.int_]) -> int:
        """No favour is worth a card that another has matched on every layout, and beaten on many."""
        best, most = chosen, PLAINLY
        for column, count in enumerate(np.minimum(tried, tried[chosen])):
            if self.position.view.trick and count >= FEWEST_LAYOUTS:
                gains = _desk.trials.outcomes[:count, column] - _desk.trials.outcomes[:count, chosen]
                gain = np.average(gains, weights=_desk.trials.weights[:count]) / self.point
                if gains.min() >= 0 and gain > most:
                    best, most = column, gain
        return best

    def _customs(self) -> Figures:
        position, knowledge = self.position, self.position.knowledge
        if position.view.trick:
            return np.array([card_favour(LEARNED, position.table, card) for card in self.numbers])
        step, five = position.auction[knowledge.steps[knowledge.call_count]], knowledge.placed[position.seat]
        return np.array([call_favour(LEARNED, position.table, step, five, call) for call in self.numbers])

    def run(self, work: float) -> None:
        """Tries layouts until so much work is done in all."""
        position, desk = self.position, _desk
        shared = LEARNED, desk.mind, position.knowledge, desk.trials, position.auction, position.table
        if position.view.trick:
            if position.view.rules.free_play and not desk.trials.count:
                try_cards(*shared, desk.table, desk.solver, int(work) // 2)
                if not desk.trials.count:  # no honest layout fits
                    position.distrust()
            try_cards(*shared, desk.table, desk.solver, int(work))
        else:
            try_calls(*shared, desk.deal, int(work))

    def standings(self, bonus: Figures | float = 0) -> Standings:
        """The mean outcomes, leaning on the network's instinct while the layouts are few."""
        count = _desk.trials.count
        if not count:
            return Standings(self.instinct + bonus, np.full(len(self.numbers), TYPICAL_HAND), 0)
        weights = _desk.trials.weights[:count, None] / _desk.trials.weights[:count].sum()
        outcomes = _desk.trials.outcomes[:count, : len(self.numbers)] / self.point
        layouts = 1 / np.square(weights).sum()
        means, earned = (weights * outcomes).sum(axis=0), layouts / (layouts + self.trust)
        values = earned * means + (1 - earned) * self.instinct + bonus
        best = values.argmax()
        strays = outcomes - means
        errors = np.sqrt(np.square(weights * (strays - strays[:, best, None])).sum(axis=0))
        return Standings(values - values[best] + means[best], earned**0.5 * errors, layouts)

    def _may_go_on(self, work: float, deadline: float | None) -> bool:
        in_time = deadline is None or monotonic() < deadline
        return bool(in_time and _desk.mind.work < int(work) and _desk.trials.count < MOST_TRIALS)

    def _instinct(self) -> Figures:
        position, mind = self.position, _desk.mind
        knowledge = position.knowledge
        if position.view.trick:
            judge_cards(LEARNED, mind, position.table, sum(1 << number for number in self.numbers))
        else:
            step = position.auction[knowledge.steps[knowledge.call_count]]
            judge_calls(LEARNED, mind, position.table, step, knowledge.placed[position.seat])
            if "kawesh" in self.columns:  # the network knows none, so the trials alone set it apart
                mind.worth[position.numbers["kawesh"]] = mind.worth[position.numbers["pass"]]
        return np.array(mind.worth[self.numbers], np.float64)
