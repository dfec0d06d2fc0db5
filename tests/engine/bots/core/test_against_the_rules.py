from collections import Counter
from random import Random

from engine.bots.core.auction import GAMES
from engine.bots.core.bits import CARDS, bits_of
from engine.bots.core.position import Position
from engine.bots.core.projects import PROJECT_CARDS, best_projects
from engine.bots.core.scoring import game_points
from engine.bots.core.table import legal, play
from engine.rules import DECK, projects, seat_view
from tests.engine.bots.positions import EVERY_TABLE
from tests.engine.support import random_hand

from .open_hands import bits, by_team, laid_open


def test_random_hands_have_the_same_legal_cards_and_the_same_score():
    rng, met = Random(1), Counter()
    for rules in EVERY_TABLE * 25:
        states = [hand for hand in random_hand(rng, rules) if hand.projects]
        if not states:
            continue
        position, end = laid_open(states[0]), states[-1]
        table = position.table
        for hand, (_, card) in zip(states, end.moves[-32:], strict=False):
            assert legal(table) == bits(position, hand.legal(hand.turn))
            assert not any(table.denied & table.hands)
            play(table, position.numbers[card])
        assert by_team(end, game_points(table)) == end.result.points

        takings = end.result.takings
        met.update([f"level {takings.contract.level}"], kaboot=takings.kaboot is not None)
        met.update(locked=takings.contract.locked, baloot=takings.baloot is not None)
    assert len(met) == 8
    assert min(met.values()) >= 3


def test_the_auction_offers_the_same_calls_and_ends_in_the_same_contract():
    rng = Random(2)
    for rules in EVERY_TABLE * 8:
        for hand in random_hand(rng, rules):
            position, calls = Position(seat_view(hand, 0)), hand.calls
            step = position.auction[position.knowledge.steps[len(calls.made)]]
            assert step["offered"] == bits(position, calls.offered())
            if calls.question:
                assert calls.order[step["seat"]] == calls.waiting[0]
            elif hand.trick:
                assert GAMES[step["game"]] == calls.contract.game
                for term in ("buyer", "taker", "trump", "level", "locked"):
                    assert step[term] == position.knowledge.contract[term]
                break


def test_it_finds_the_same_projects():
    rng, pairs = Random(3), 0
    for _ in range(3000):
        pile = rng.choice([DECK, CARDS[:16], [card for card in DECK if card[0] in "AKQJT"]])
        cards, sun = rng.sample(pile, 8), rng.random() < 0.5
        expected = [bits_of(project.cards) for project in projects.best_projects(cards, None if sun else "S")]
        assert (
            list(PROJECT_CARDS[int(sun), list(best_projects(bits_of(cards), sun))]) == [*expected, 0, 0][:2]
        )
        pairs += len(expected) == 2
    assert pairs > 50
