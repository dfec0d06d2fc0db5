"""What must hold of every level, over seeded hands."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from random import Random

import pytest

from engine.arena.bouts import Bout, fight
from engine.arena.figures import margin
from engine.bots import Level, choose, expert, rule_of_thumb, weigh
from engine.rules import CLASSIC, MAJLIS, PRESETS, seat_view
from tests.engine.support import redealt

from .positions import EVERY_TABLE, asked, positions, views


@pytest.mark.parametrize("level", Level)
def test_its_move_is_always_legal(core, level):
    for seed, rules in enumerate(EVERY_TABLE):
        for view in views(rules, seed, hands=1):
            assert choose(view, level, think_ms=0.5, seed=seed) in view.legal


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_dealing_the_hidden_cards_anew_changes_nothing(core, rules):
    rng, checked = Random(1), 0
    for hand in islice(positions(rules, seed=1, hands=8), 0, None, 3):
        if other := redealt(hand, hand.turn, rng):
            view, twin = seat_view(hand, hand.turn), seat_view(other, hand.turn)
            for level in Level:
                assert choose(view, level, think_ms=2, seed=7) == choose(twin, level, think_ms=2, seed=7)
            checked += len(view.legal) > 1
    assert checked > 25


def test_the_order_of_its_cards_changes_nothing(core):
    for view in views(MAJLIS, seed=2, hands=3):
        turned = view._replace(cards=view.cards[::-1], legal=view.legal[::-1])
        assert choose(view, "expert", think_ms=1, seed=1) == choose(turned, "expert", think_ms=1, seed=1)


def test_threads_do_not_disturb_each_other(core):
    some = list(islice(views(CLASSIC, seed=3, hands=2), 0, None, 7))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(weigh, some)) == list(map(weigh, some))


def test_an_unseeded_search_stops_when_its_time_is_up(core, monkeypatch):
    from engine.bots.core import search

    rounds = []
    monkeypatch.setattr(expert, "monotonic", lambda: 0)
    monkeypatch.setattr(search, "monotonic", lambda: 0.04 * len(rounds))
    monkeypatch.setattr(search.Search, "run", lambda _, work: rounds.append(work))
    view = asked("JH 9H AS 7D 8C", "7H")
    assert choose(view, Level.EXPERT, think_ms=100) in view.legal
    assert len(rounds) == 3


def test_without_the_core_or_without_time_the_expert_plays_by_rule_of_thumb(no_core):
    for view in views(MAJLIS, seed=4, hands=3):
        assert choose(view, Level.EXPERT) == choose(view, Level.EXPERT, think_ms=0) == rule_of_thumb(view)


def test_importing_the_bots_is_light():
    check = "import sys, engine.bots.command; sys.exit(bool({'numba', 'numpy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check], timeout=60).returncode == 0


@pytest.mark.parametrize(("better", "worse"), [("expert", "normal"), ("normal", "easy")])
def test_each_level_beats_the_one_below(core, better, worse):
    def bot(level):
        return lambda view: choose(view, level, think_ms=0.01, seed=0)

    mean, error = margin([fight(Bout(CLASSIC, 1, n), [bot(better), bot(worse)] * 2) for n in range(200)])
    assert mean > error


@pytest.mark.parametrize(
    ("five", "passes", "call"),
    [("JH 9H AH AS 8C", 3, "hokm"), ("AS TS AD TD AC", 7, "sun"), ("7S KS 9H QD 8C", 0, "pass")],
)
@pytest.mark.parametrize("level", Level)
def test_plain_calls(core, level, five, passes, call):
    assert choose(asked(five, "7H", "pass " * passes), level, think_ms=5, seed=0) == call


def test_the_expert_doubles_on_nothing_only_when_losing_the_hand_loses_the_match_anyway(core):
    def call(score):
        view = asked("7S KS 9C QD 8C", "7H", "hokm pass pass pass hokm:H", rules=MAJLIS, score=score)
        return choose(view, Level.EXPERT, think_ms=30, seed=0)

    assert call((0, 0)) == "pass"
    assert call((150, 125)).startswith("double")
