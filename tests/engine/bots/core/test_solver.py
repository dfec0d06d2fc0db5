from functools import cache
from random import Random

import pytest

from engine.bots.core.jit import blank
from engine.bots.core.pruning import Solver
from engine.bots.core.solver import lay_out, solve
from engine.rules import PRESETS, Trick, team_of
from engine.rules.cards import POINTS
from engine.rules.tricks import duty, is_ekka
from tests.engine.support import random_hand

from .open_hands import by_team, laid_open

PLENTY = 10**9


def minimax(hand):
    """Team 0's card points at the end, and which way a Kaboot went, by trying every legal card."""
    rules, contract, trump = hand.rules, hand.calls.contract, hand.calls.contract.trump

    def taken(trick):
        return sum(POINTS[trump][card] for card in trick.cards) * (team_of(trick.winner(trump)) == 0)

    @cache
    def best(held, trick, teams):
        if len(trick.cards) == 4:
            winner = trick.winner(trump)
            points, kaboot = best(held, Trick(winner), teams | {team_of(winner)})
            return points + taken(trick), kaboot
        if not any(held):
            return 10 * (team_of(trick.leader) == 0), (0 in teams) - (1 in teams)
        seat, ends = trick.turn, []
        for card in duty(rules, contract, trick, held[trick.turn])[0]:
            gone = [Trick(0, frozenset(POINTS[trump]).difference(*held))]
            ekka = trick.ekka if trick.cards else is_ekka(card, trump, gone)
            rest = (*held[:seat], held[seat] - {card}, *held[seat + 1 :])
            ends.append(best(rest, Trick(trick.leader, (*trick.cards, card), ekka), teams))
        return min(ends) if team_of(seat) else max(ends)

    teams = frozenset(team_of(trick.winner(trump)) for trick in hand.tricks)
    points, kaboot = best(tuple(map(frozenset, hand.held)), hand.trick, teams)
    return points + sum(map(taken, hand.tricks)), kaboot


def endings(rules, seed, cards_left):
    rng = Random(seed)
    for left in cards_left:
        states = []
        while not states:
            states = [hand for hand in random_hand(rng, rules) if hand.trick]
        yield states[-left]


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_it_agrees_with_plain_minimax(rules):
    solver, kaboots = blank(Solver), 0
    for hand in endings(rules, seed=1, cards_left=[*range(1, 15)] * 14 + [15, 16] * 3):
        table = laid_open(hand).table
        lay_out(solver, table, PLENTY)
        assert solve(solver, table)
        took = by_team(hand, (table.took & 1, table.took >> 1))
        assert (by_team(hand, table.points)[0], took[0] - took[1]) == minimax(hand)
        kaboots += table.took != 3
    assert kaboots > 0


def test_it_gives_up_when_its_nodes_run_out_and_leaves_the_table_alone():
    solver, table = blank(Solver), laid_open(next(endings(PRESETS["classic"], 2, [32]))).table
    before = table.tobytes()
    lay_out(solver, table, 100)
    assert not solve(solver, table)
    assert solver.nodes > -1000
    assert table.tobytes() == before

    lay_out(solver, table, PLENTY)
    assert solve(solver, table)
    assert sum(table.points) in (130, 162)
