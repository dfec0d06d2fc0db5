import pytest

from engine.rules import CLASSIC, MAJLIS, house_rules

from .tables import asked, table

HOKM = "0 pass, 1 hokm, 2 pass, 3 pass, 0 pass, 1 hokm:D,"


@pytest.mark.parametrize(
    ("moves", "question"),
    [
        ("", "2: pass double double:locked"),
        ("2 pass", "0: pass double double:locked"),
        ("2 double", "1: pass triple"),
        ("2 double, 1 triple", "2: pass four four:locked"),
        ("2 pass, 0 double, 1 triple", "0: pass four four:locked"),
        ("2 double, 1 triple, 2 four", "1: pass gahwa"),
    ],
)
def test_who_may_raise_a_hokm(moves, question):
    assert asked(table(MAJLIS, HOKM + moves)) == question


@pytest.mark.parametrize(
    ("moves", "level", "locked"),
    [
        ("2 pass, 0 pass", 1, False),
        ("2 double, 1 pass", 2, False),
        ("2 double:locked, 1 pass", 2, True),
        ("2 double:locked, 1 triple, 2 pass", 3, False),
        ("2 double:locked, 1 triple, 2 four, 1 pass", 4, False),
        ("2 double, 1 triple, 2 four:locked, 1 pass", 4, True),
        ("2 double, 1 triple, 2 four:locked, 1 gahwa", 5, False),
    ],
)
def test_how_doubling_ends(moves, level, locked):
    calls = table(MAJLIS, HOKM + moves).calls
    assert (calls.question, calls.contract.level, calls.contract.locked) == (None, level, locked)


@pytest.mark.parametrize("score", [(101, 100), (150, 0)])
def test_a_sun_may_be_doubled_once_by_defenders_who_are_far_behind(score):
    assert asked(table(MAJLIS, "0 sun", score=score)) == "1: pass double"
    assert asked(table(MAJLIS, "0 pass, 1 pass, 2 ashkal, 1 pass", score=score)) == "3: pass double"
    calls = table(MAJLIS, "0 sun, 1 pass, 3 double", score=score).calls
    assert (calls.question, calls.contract.level) == (None, 2)


@pytest.mark.parametrize("score", [(0, 0), (100, 0), (101, 101), (0, 101)])
def test_otherwise_nobody_is_asked_to_double_a_sun(score):
    assert table(MAJLIS, "0 sun", score=score).calls.question is None


def test_doubling_is_a_house_option():
    hokm = "0 hokm, 1 pass, 2 pass, 3 pass"
    assert table(CLASSIC, hokm).calls.question is None
    assert asked(table(house_rules("classic", doubling=True), hokm)) == "1: pass double double:locked"
    assert table(house_rules("majlis", doubling=False), HOKM).calls.question is None
