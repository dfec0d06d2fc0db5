import pytest

from engine.rules import CLASSIC, MAJLIS, Reason, Refusal, Result, house_rules

from .tables import asked, table

WEAK = {2: "7S 8S 9H 7C 9C"}


@pytest.mark.parametrize(
    "moves",
    [
        "",
        "0 pass, 1 pass",
        "0 pass, 1 pass, 2 pass, 3 pass, 0 pass, 1 pass, 2 pass",
        "0 hokm",
        "0 hokm, 1 pass, 2 pass, 3 pass",
        "0 pass, 1 sun",
    ],
)
def test_kawesh_ends_the_hand_at_any_moment_of_the_bidding(moves):
    hand = table(MAJLIS, moves, hands=WEAK)
    assert "kawesh" in hand.legal(2)
    assert hand.after(2, "kawesh").result == Result("kawesh", (0, 0))


def test_classic_may_allow_it():
    assert table(house_rules("classic", kawesh=True), "2 kawesh", hands=WEAK).result.outcome == "kawesh"


@pytest.mark.parametrize(
    ("rules", "moves", "hands", "reason"),
    [
        (CLASSIC, "", WEAK, Reason.NO_KAWESH_HERE),
        (house_rules("majlis", kawesh=False), "", WEAK, Reason.NO_KAWESH_HERE),
        (MAJLIS, "", {2: "7S 8S 9H 7C TC"}, Reason.KAWESH_TOO_STRONG),
        (MAJLIS, "0 pass, 1 pass, 2 hokm", WEAK, Reason.KAWESH_AFTER_BID),
        (MAJLIS, "0 hokm, 1 pass, 2 pass, 3 pass, 0 hokm:D", WEAK, Reason.KAWESH_TOO_LATE),
        (MAJLIS, "0 sun", WEAK, Reason.KAWESH_TOO_LATE),
    ],
)
def test_when_it_is_refused(rules, moves, hands, reason):
    hand = table(rules, moves, hands=hands)
    assert "kawesh" not in hand.legal(2)
    with pytest.raises(Refusal) as refused:
        hand.after(2, "kawesh")
    assert refused.value.reason is reason


def test_a_seat_is_not_asked_just_because_it_could_call_kawesh():
    assert asked(table(MAJLIS, "0 pass, 1 hokm", "AD", WEAK)) == "0: pass sun"
