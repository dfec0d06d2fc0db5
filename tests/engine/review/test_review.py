from random import Random

import pytest

from engine import review as reviewing
from engine.bots import Worth, rule_of_thumb
from engine.review import LEAST_LOSS, MOST_FINDINGS, SUSPECTS, Choice, review
from engine.rules import CLASSIC, DECK, Hand, seat_view

from .positions import AMBUSH, BLUNDER, SURE_KABOOT, UNLUCKY_ACE, UNLUCKY_BUY, VOID


def played(deck, opening="", number=1):
    """The finished hand and every choice in it. After `opening`, all four play by rule of thumb."""
    hand, choices = Hand.dealt(CLASSIC, 3, deck), []
    script = [move[2:] for move in opening.split(", ") if move]
    while not hand.result:
        view = seat_view(hand, hand.turn)
        move = script.pop(0) if script else rule_of_thumb(view)
        choices.append(Choice(number, len(hand.moves), view, move))
        hand = hand.after(hand.turn, move)
    return hand, choices


def findings(choices):
    return list(review(choices))[-1].findings


def of_seat(seat, choices):
    return [choice for choice in choices if choice.view.seat == seat]


def test_a_planted_blunder_is_the_top_finding():
    ordinary = played(VOID, UNLUCKY_ACE, number=1)[1]
    planted = played(SURE_KABOOT, BLUNDER, number=2)[1]
    top = findings(ordinary + planted)[0]
    assert (top.hand, top.move) == (2, 1)
    assert top.better != "7S"
    assert top.loss > 10


def test_a_right_buy_that_was_lost_is_not_flagged():
    hand, choices = played(AMBUSH, UNLUCKY_BUY)
    assert hand.result.points[1] - hand.result.points[0] > 30
    assert [found for found in findings(of_seat(0, choices)) if found.move == 0] == []


def test_a_right_ace_that_was_cut_is_not_flagged():
    hand, choices = played(VOID, UNLUCKY_ACE)
    assert (hand.tricks[0].cards[0], hand.tricks[0].winner("H")) == ("AS", 1)
    assert [found for found in findings(of_seat(0, choices)) if found.move == 5] == []


@pytest.fixture
def weighing(monkeypatch):
    """`weighing(first, second)` gives every move made these (loss, error) at the two looks."""

    def weighing(first, second):
        def weigh(view, *, effort=1, seed=0):
            looks.append((view, effort, seed))
            loss, error = first if effort == 1 else second
            made, other = rule_of_thumb(view), Worth(0, 0, 0)
            return {move: Worth(-loss, loss, error) if move == made else other for move in view.legal}

        looks = []
        monkeypatch.setattr(reviewing, "weigh", weigh)
        return looks

    return weighing


def many_choices():
    rng = Random(152)
    return [choice for number in range(1, 7) for choice in played(rng.sample(DECK, 32), number=number)[1]]


@pytest.mark.parametrize(
    "second", [(9, 4), (LEAST_LOSS - 0.1, 0), (0, 0)], ids=["within noise", "too small", "a fluke at first"]
)
def test_it_is_silent_unless_a_second_look_is_sure(weighing, second):
    weighing((20, 0), second)
    assert findings(many_choices()) == []


def test_each_seat_gets_its_few_dearest_after_bounded_work(weighing):
    looks, choices = weighing((9, 1), (8, 1)), many_choices()
    reports = list(review(choices))
    seats = {(choice.hand, choice.move): choice.view.seat for choice in choices}
    found = [seats[one.hand, one.move] for one in reports[-1].findings]
    assert [found.count(seat) for seat in range(4)] == [MOST_FINDINGS] * 4
    assert all(len(view.legal) > 1 for view, _, _ in looks)
    assert [seed for _, effort, seed in looks if effort > 1] == [1] * 4 * SUSPECTS
    percents = [report.percent for report in reports]
    assert percents == sorted(percents)
    assert percents.index(100) == len(looks)


def test_no_choices_make_an_empty_review():
    assert list(review([])) == [(100, [])]
