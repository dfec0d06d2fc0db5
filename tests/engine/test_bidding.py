import pytest

from engine.rules import CLASSIC, MAJLIS, Contract, Reason, Refusal, Result, house_rules

from .tables import EIGHT_PASSES, asked, table

UNDOUBLED = house_rules("majlis", doubling=False)
ROUND_1 = "0 pass, 1 pass, 2 pass, 3 pass,"


@pytest.mark.parametrize(
    ("moves", "question"),
    [
        ("", "0: pass hokm sun"),
        ("0 pass", "1: pass hokm sun"),
        ("0 pass, 1 pass", "2: pass hokm sun ashkal"),
        ("0 pass, 1 pass, 2 pass", "3: pass hokm sun ashkal"),
        (ROUND_1, "0: pass hokm:S hokm:H hokm:C sun"),
        (ROUND_1 + "0 pass, 1 pass", "2: pass hokm:S hokm:H hokm:C sun"),
        # After a Hokm the other three are asked, whatever they said before.
        ("0 pass, 1 hokm", "2: pass sun ashkal"),
        ("0 pass, 1 hokm, 2 pass", "3: pass sun ashkal"),
        ("0 pass, 1 hokm, 2 pass, 3 pass", "0: pass sun"),
        (ROUND_1 + "0 pass, 1 hokm:S", "2: pass sun"),
    ],
)
@pytest.mark.parametrize("face_up", ["JD", "AD"])
def test_what_classic_offers(moves, question, face_up):
    assert asked(table(CLASSIC, moves, face_up)) == question


@pytest.mark.parametrize(
    ("moves", "contract"),
    [
        ("0 pass, 1 sun", Contract("sun", 1)),
        ("0 pass, 1 pass, 2 ashkal", Contract("ashkal", 2)),
        ("0 hokm, 1 pass, 2 pass, 3 pass", Contract("hokm", 0, "D")),
        ("0 hokm, 1 pass, 2 sun", Contract("sun", 2)),
        ("0 hokm, 1 pass, 2 pass, 3 ashkal", Contract("ashkal", 3)),
        (ROUND_1 + "0 hokm:C, 1 pass, 2 pass, 3 pass", Contract("hokm", 0, "C")),
        (ROUND_1 + "0 pass, 1 hokm:C, 2 pass, 3 pass, 0 sun", Contract("sun", 0)),
    ],
)
def test_how_classic_bidding_ends(moves, contract):
    hand = table(CLASSIC, moves)
    assert (hand.calls.contract, hand.calls.question) == (contract, None)


@pytest.mark.parametrize(
    ("moves", "question"),
    [
        ("", "0: pass hokm sun"),
        ("0 pass, 1 pass", "2: pass hokm sun ashkal"),
        (ROUND_1 + "0 pass", "1: pass hokm sun"),
        (ROUND_1 + "0 pass, 1 pass, 2 pass", "3: pass hokm sun ashkal"),
        ("0 hokm", "1: pass sun"),
        ("0 hokm, 1 pass", "2: pass sun ashkal"),
        # Ashkal outlives a pass in round 1, but not one in round 2.
        ("0 pass, 1 pass, 2 pass, 3 hokm, 0 pass, 1 pass", "2: pass sun ashkal"),
        (ROUND_1 + "0 pass, 1 hokm", "2: pass sun ashkal"),
        (ROUND_1 + "0 pass, 1 pass, 2 pass, 3 hokm, 0 pass, 1 pass", "2: pass sun"),
        # Confirm, or switch.
        ("0 hokm, 1 pass, 2 pass, 3 pass", "0: hokm:D sun"),
        (ROUND_1 + "0 hokm, 1 pass, 2 pass, 3 pass", "0: hokm:S hokm:H hokm:C sun"),
        # Earlier opponents may take a Sun, earliest first.
        ("0 pass, 1 sun", "0: pass sun"),
        ("0 pass, 1 pass, 2 ashkal", "1: pass sun"),
        ("0 pass, 1 pass, 2 pass, 3 sun", "0: pass sun"),
        ("0 pass, 1 pass, 2 pass, 3 sun, 0 pass", "2: pass sun"),
        ("0 hokm, 1 sun", "0: pass sun"),
    ],
)
def test_what_majlis_offers(moves, question):
    assert asked(table(MAJLIS, moves)) == question


@pytest.mark.parametrize(
    ("moves", "contract"),
    [
        ("0 sun", Contract("sun", 0)),
        ("0 pass, 1 sun, 0 pass", Contract("sun", 1)),
        ("0 pass, 1 pass, 2 pass, 3 sun, 0 sun", Contract("sun", 0)),
        ("0 pass, 1 pass, 2 pass, 3 sun, 0 pass, 2 sun", Contract("sun", 2)),  # and is not taken again
        ("0 pass, 1 pass, 2 ashkal, 1 pass", Contract("ashkal", 2)),
        ("0 pass, 1 pass, 2 ashkal, 1 sun", Contract("sun", 1)),
        ("0 pass, 1 hokm, 2 pass, 3 pass, 0 pass, 1 hokm:D", Contract("hokm", 1, "D")),
        ("0 pass, 1 hokm, 2 pass, 3 pass, 0 pass, 1 sun", Contract("sun", 1)),  # a switch cannot be taken
        (ROUND_1 + "0 hokm, 1 pass, 2 pass, 3 pass, 0 hokm:H", Contract("hokm", 0, "H")),
    ],
)
def test_how_majlis_bidding_ends(moves, contract):
    hand = table(UNDOUBLED, moves)
    assert (hand.calls.contract, hand.calls.question) == (contract, None)


@pytest.mark.parametrize(
    ("moves", "question"),
    [
        ("0 pass, 1 pass", "2: pass hokm sun"),
        (ROUND_1 + "0 pass, 1 pass", "2: pass hokm sun"),
        ("0 pass, 1 hokm", "0: pass sun"),  # seats 2 and 3 could only pass
        ("0 hokm", "0: hokm:D sun"),
        ("0 pass, 1 hokm, 0 pass", "2: pass double double:locked"),  # seat 1 could only confirm
        (ROUND_1 + "0 hokm", "1: pass sun"),
        (ROUND_1 + "0 pass, 1 hokm, 2 pass, 3 pass, 0 pass", "1: hokm:S hokm:H hokm:C sun"),
    ],
)
def test_what_majlis_offers_on_a_face_up_ace(moves, question):
    assert asked(table(MAJLIS, moves, "AD")) == question


def test_an_answer_taken_as_given_is_not_a_move():
    hand = table(UNDOUBLED, "0 pass, 1 hokm, 0 pass", "AD")
    assert hand.calls.contract == Contract("hokm", 1, "D")
    assert hand.moves == ((0, "pass"), (1, "hokm"), (0, "pass"))


@pytest.mark.parametrize(
    ("rules", "moves", "taker"),
    [
        (CLASSIC, "0 pass, 1 sun", 1),
        (CLASSIC, "0 pass, 1 pass, 2 ashkal", 0),
        (MAJLIS, "0 pass, 1 pass, 2 ashkal, 1 pass", 0),
        (MAJLIS, "0 pass, 1 pass, 2 ashkal, 1 sun", 1),
    ],
)
def test_who_gets_the_face_up_card(rules, moves, taker):
    assert "JD" in table(rules, moves).held[taker]


@pytest.mark.parametrize("rules", [CLASSIC, MAJLIS])
def test_eight_passes_end_the_hand_with_no_score(rules):
    assert table(rules, EIGHT_PASSES).result == Result("passed", (0, 0))


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("1 pass", Reason.NOT_YOUR_TURN),
        ("0 ashkal", Reason.CALL_NOT_OFFERED),
        ("0 hokm:D", Reason.CALL_NOT_OFFERED),
        (ROUND_1 + "0 hokm:D", Reason.CALL_NOT_OFFERED),
        ("0 7S", Reason.CALL_NOT_OFFERED),
        ("0 sun, 0 pass", Reason.CALLS_ARE_OVER),
        (EIGHT_PASSES + ", 0 sun", Reason.HAND_OVER),
    ],
)
def test_a_refused_call_says_why(moves, reason):
    with pytest.raises(Refusal) as refused:
        table(CLASSIC, moves)
    assert refused.value.reason is reason
