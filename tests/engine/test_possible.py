import random

import pytest

from engine.rules import CLASSIC, DECK, MAJLIS, Contract, Hand, Takings, score_hand
from engine.rules.possible import Impossible, possible_scores, why_impossible

HOKM, SUN = Contract("hokm", 0), Contract("sun", 0)


@pytest.mark.parametrize("rules", [CLASSIC, MAJLIS], ids=["classic", "majlis"])
def test_whatever_is_really_played_is_possible(rules):
    rng = random.Random(20)
    for _ in range(400):
        hand = Hand.dealt(rules, 0, rng.sample(DECK, 32), score := rng.choice([(0, 0), (110, 40)]))
        while hand.turn is not None:
            hand = hand.after(
                hand.turn,
                rng.choice(["pass"] * 3 * ("pass" in hand.legal(hand.turn)) + list(hand.legal(hand.turn))),
            )
        assert hand.result.points in possible_scores(rules)
        assert not (hand.result.takings and why_impossible(rules, hand.result.takings, score))


@pytest.mark.parametrize(
    ("takings", "why"),
    [
        (Takings(HOKM, (100, 100)), Impossible.TOO_MANY_POINTS),
        (Takings(SUN, (140, -10)), Impossible.TOO_MANY_POINTS),
        (Takings(SUN, (1, 129)), Impossible.NO_SUCH_POINTS),
        (Takings(SUN, (100, 30), kaboot=0), Impossible.NO_SUCH_POINTS),
        (Takings(SUN._replace(level=3), (70, 60)), Impossible.SUN_RAISED),
        (Takings(SUN._replace(level=2), (70, 60)), Impossible.SUN_DOUBLED_EARLY),
        (Takings(SUN, (70, 60), projects=(("sira",), ("50",))), Impossible.BOTH_COUNT_PROJECTS),
        (Takings(SUN, (70, 60), projects=(("sira",) * 5, ())), Impossible.TOO_MANY_PROJECTS),
        (Takings(HOKM, (100, 62), projects=(("400",), ())), Impossible.NO_SUCH_400),
        (Takings(SUN, (70, 60), baloot=0), Impossible.BALOOT_IN_SUN),
    ],
)
def test_what_cannot_happen_is_named(takings, why):
    assert why_impossible(MAJLIS, takings, (0, 0)) is why


def test_more_points_than_the_cards_hold_are_not_scored():
    with pytest.raises(ValueError, match="162"):
        score_hand(MAJLIS, Takings(HOKM, (100, 100)))


def test_a_slip_of_the_thumb_is_no_possible_score():
    assert not {(1, 0), (8, 7), (100, 100), (260, 26)} & possible_scores(MAJLIS)
