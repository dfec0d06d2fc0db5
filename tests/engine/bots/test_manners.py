"""Bots call and play as good players do. `benchmarks/bot_manners.py` has the figures at full strength."""

from collections import defaultdict
from random import Random
from statistics import fmean

import pytest

from benchmarks.bot_manners import habits
from engine.bots import Level, choose
from engine.rules import CLASSIC, DECK, MAJLIS, Hand, seat_view

pytestmark = pytest.mark.usefixtures("core")


def shares(level):
    decks, seen = Random(1), defaultdict(list)
    for _ in range(150):
        for habit, happened in habits(Hand.dealt(MAJLIS, 3, decks.sample(DECK, len(DECK))), level, 1):
            seen[habit].append(happened)
    return {habit: fmean(times) for habit, times in seen.items()}


def test_experts_keep_the_customs_of_the_table():
    share = shares(Level.EXPERT)
    assert 0.1 < share["Deals passed out"] < 0.4
    assert share["Those openings without real trumps"] == 0
    assert share["Hokms switched to Sun"] < 0.03
    assert share["Last to a lost trick, not the suit's cheapest card"] < 0.08


@pytest.mark.parametrize("level", [Level.NORMAL, Level.EASY])
def test_the_other_levels_call_hokm_on_trumps_and_sometimes_buy_sun(level):
    share = shares(level)
    assert share["Those openings without real trumps"] == 0
    assert share["Buys in Sun or Ashkal"] > 0.15


@pytest.mark.parametrize("rules", [CLASSIC, MAJLIS])
def test_the_expert_does_not_lie_in_wait_with_a_sure_sun(rules):
    deck = [card for card in DECK if card not in (five := ["AS", "TS", "AD", "TD", "AC"])]
    for place, card in zip((9, 10, 11, 18, 19), five, strict=True):
        deck.insert(place, card)
    hand = Hand.dealt(rules, 3, deck).after(0, "pass").after(1, "pass").after(2, "pass")
    assert choose(seat_view(hand, 3), Level.EXPERT, seed=0) in ("sun", "ashkal")
