"""What must hold in any game, under both presets and every set of house options."""

import json
from random import Random

import pytest

from engine.record import export_record, replay
from engine.rules import DECK, SEATS, Match, Question, Refusal, seat_view
from engine.rules.calls import CALLS

from .support import random_hand, redealt
from .tables import EVERY_RULES, rules_id

LONGEST_HAND = 8 + 3 + 2 + 5 + 32  # bids, overcalls, takers of a Sun, raises and cards
TOKENS = (*DECK, *CALLS, "", "hokm:X", "PASS")

every_rules = pytest.mark.parametrize("rules", EVERY_RULES, ids=rules_id)


def random_match(rules):
    """The hands of a whole match, each as its list of states, and the match at its end."""
    rng, match, hands = Random(rules_id(rules)), Match(rules), []
    while match.winner is None:
        assert len(hands) < 200
        states = list(random_hand(rng, rules, match.next_dealer, match.score))
        match = match.dealt(*states[0].deal)
        for move in states[-1].moves:
            match = match.after(*move)
        hands.append(states)
    return hands, match


def accepts(hand, seat, move):
    try:
        hand.after(seat, move)
    except Refusal:
        return False
    return True


@every_rules
def test_every_hand_ends_and_no_card_or_point_is_lost(rules):
    hands, match = random_match(rules)
    for *unfinished, last in hands:
        assert len(last.moves) <= LONGEST_HAND
        for hand in unfinished:
            assert len(hand.legal(hand.turn)) >= (1 if hand.trick else 2)
            if hand.trick:
                places = (*hand.held, hand.trick.cards, *(trick.cards for trick in hand.tricks))
                assert sorted(card for place in places for card in place) == sorted(DECK)
        result = last.result
        if takings := result.takings:
            assert sum(takings.card_points) == (162 if takings.contract.trump else 130)
            assert result.points[result.winner] >= result.points[1 - result.winner] >= 0
            assert sum(result.points) >= (16 if takings.contract.trump else 26)
            assert not all(takings.projects)
        else:
            assert result.points == (0, 0)
    assert match.score == tuple(sum(states[-1].result.points[team] for states in hands) for team in (0, 1))
    assert match.score[match.winner] >= 152


@every_rules
def test_exactly_the_listed_moves_are_accepted(rules):
    rng = Random(rules_id(rules))
    for hand in (state for _ in range(3) for state in random_hand(rng, rules)):
        for seat in SEATS:
            assert sorted(move for move in TOKENS if accepts(hand, seat, move)) == sorted(hand.legal(seat))


@every_rules
def test_export_then_replay_gives_the_same_match(rules):
    hands, match = random_match(rules)
    record = export_record(rules, [(*states[-1].deal, states[-1].moves) for states in hands])
    replayed = replay(json.loads(json.dumps(record)))
    assert replayed.match == match
    assert replayed.results == [states[-1].result for states in hands]


@every_rules
def test_a_seat_view_is_the_same_however_the_hidden_cards_lie(rules):
    rng, compared = Random(rules_id(rules)), 0
    for hand in (state for _ in range(4) for state in random_hand(rng, rules)):
        seat = rng.choice(SEATS)
        if other := redealt(hand, seat, rng, tries=12):
            assert other.held != hand.held
            assert seat_view(other, seat) == seat_view(hand, seat)
            compared += 1
    assert compared > 30


def test_random_hands_reach_every_question_level_and_outcome():
    rng = Random(1)
    states = [hand for rules in EVERY_RULES * 8 for hand in random_hand(rng, rules)]
    assert {hand.calls.question for hand in states} == {*Question, None}
    assert {hand.calls.contract.level for hand in states if hand.trick} == {1, 2, 3, 4, 5}
    assert {hand.result.outcome for hand in states if hand.result} == {"played", "passed", "kawesh"}
