"""Trying every move that is still in the running on one guessed layout after another."""

import random
from typing import Annotated, Any

from ...rules.scoring import TARGET
from .auction import Auction
from .guessing import Knowledge, call_odds, deal_hidden, replay_odds
from .jit import compiled, overwrite, record
from .network import Learned, Mind
from .playout import Deal, call_out, play_out, shuffle
from .pruning import Solver
from .scoring import game_points
from .solver import lay_out, solve
from .table import Table, play

MOST_TRIALS = 4096
CHOOSINESS = 2  # a layout is sure to be tried if it is this many times as likely as the average
NODES_A_LAYOUT = 100_000
NODES_A_WORK = 24  # as many take about as long as one use of a network
POINTS_IN_A_MATCH = 2000  # so that points still count when the match is as good as decided

Trials = Annotated[
    Any,
    record(
        moves=("i8", 8),  # -1 for one that is not in the running
        for_the_match="i8",  # or else for game points
        score=("i8", 2),  # ours, theirs
        favour_share="f8",  # what a game point of favour for a later call counts for
        solver_share="f8",  # how much of a card's outcome is the solver's, and not the networks'
        guessed="f8",  # how many layouts have fitted
        guessed_weight="f8",
        count="i8",  # how many have been tried
        weights=("f8", MOST_TRIALS),
        outcomes=("f8", (MOST_TRIALS, 8)),
    ),
]


@compiled
def value_of(learned: Learned, trials: Trials, points: tuple[int, int], team: int) -> float:
    """What a hand's game points are worth to a team."""
    margin = points[team] - points[1 - team]
    if not trials.for_the_match:
        return float(margin)
    ours, theirs = trials.score[0] + points[team], trials.score[1] + points[1 - team]
    if max(ours, theirs) < TARGET:
        return float(margin + POINTS_IN_A_MATCH * learned.match_chance[ours, theirs])
    return float(margin + POINTS_IN_A_MATCH * (0.5 if ours == theirs else 1.0 * (ours > theirs)))


@compiled
def seed_guesses(seed: int) -> None:
    """numba keeps a generator for each thread."""
    random.seed(seed)


@compiled
def _is_worth_trying(trials: Trials, weight: float) -> bool:
    """An unlikely layout is tried seldom, and then stands for those that were passed over."""
    trials.guessed += 1
    trials.guessed_weight += weight
    bar = CHOOSINESS * trials.guessed_weight / trials.guessed
    trials.weights[trials.count] = max(weight, bar)
    return bool(weight > random.random() * bar)


@compiled
def try_calls(
    learned: Learned,
    mind: Mind,
    knowledge: Knowledge,
    trials: Trials,
    auction: Auction,
    table: Table,
    deal: Deal,
    work: int,
) -> None:
    """Goes on until the mind has done so much work in all."""
    step, me = auction[knowledge.steps[knowledge.call_count]], knowledge.seat
    while mind.work < work and trials.count < MOST_TRIALS:
        mind.work += 1
        shuffle(deal, table.face_up, me, knowledge.placed[me])
        weight = 1.0
        for seat in range(4):
            if seat != me:
                weight *= call_odds(learned, mind, knowledge, table, auction, seat, deal.fives[seat])
        if _is_worth_trying(trials, weight):
            for column, call in enumerate(trials.moves):
                if call >= 0:
                    points, later = (0, 0), 0.0  # after a Kawesh, which the auction leaves out
                    if step.offered >> call & 1:
                        points = call_out(learned, mind, table, auction, deal, step.after[call])
                        # Or a strong hand would pass, only to put off the reluctance of buying.
                        later = trials.favour_share * deal.favour[me]
                    trials.outcomes[trials.count, column] = value_of(learned, trials, points, me & 1) + later
            trials.count += 1


@compiled
def try_cards(
    learned: Learned,
    mind: Mind,
    knowledge: Knowledge,
    trials: Trials,
    auction: Auction,
    table: Table,
    trial: Table,
    solver: Solver,
    work: int,
) -> None:
    """Goes on until the mind has done so much work in all."""
    team = knowledge.seat & 1
    while mind.work < work and trials.count < MOST_TRIALS:
        mind.work += 2
        weight = deal_hidden(knowledge, table)
        if weight:
            weight *= replay_odds(learned, mind, knowledge, table, auction)
        if not weight or not _is_worth_trying(trials, weight):
            continue
        lay_out(solver, table, NODES_A_LAYOUT)
        for column, card in enumerate(trials.moves):
            if card < 0:
                continue
            overwrite(trial, table)
            play(trial, card)
            play_out(learned, mind, trial)
            outcome = value_of(learned, trials, game_points(trial), team)
            if trials.solver_share:
                overwrite(trial, table)
                play(trial, card)
                if solve(solver, trial):
                    perfect = value_of(learned, trials, game_points(trial), team)
                    outcome += trials.solver_share * (perfect - outcome)
            trials.outcomes[trials.count, column] = outcome
        mind.work += (NODES_A_LAYOUT - solver.nodes) // NODES_A_WORK
        trials.count += 1
