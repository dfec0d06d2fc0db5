import pytest

from engine.bots import rule_of_thumb, wants_kawesh
from engine.rules import MAJLIS

from .positions import asked

ROUND_1_PASSED = "pass pass pass pass"
LOW_CARDS = "7S 8S 9H 7D 8C"


def call(*args, **kwargs):
    return rule_of_thumb(asked(*args, **kwargs))


@pytest.mark.parametrize("after", ["", ROUND_1_PASSED, "hokm", "pass pass pass"])
def test_passes_with_nothing(after):
    assert call("7S KS 9H QD 8C", "8D", after) == "pass"


def test_buys_hokm_with_the_jack_and_nine():
    assert call("JH 9H AS 7D 8C", "7H") == "hokm"


def test_the_face_up_card_can_make_the_buy():
    assert call("9H QH AS 7D 8C", "JH") == "hokm"
    assert call("9H QH AS 7D 8C", "7H") == "pass"


def test_waits_for_round_2_to_name_its_own_suit():
    assert call("JC 9C 7C AS 7D", "8H") == "pass"
    assert call("JC 9C 7C AS 7D", "8H", ROUND_1_PASSED) == "hokm:C"


def test_buys_sun_with_aces_and_tens():
    assert call("AS TS AH 7D 8C", "KH") == "sun"


def test_bare_tens_are_not_a_sun():
    assert call("AS 7S TH TD TC", "8S") == "pass"


def test_a_project_tips_the_balance():
    assert call("AS KS QS 7D 8C", "JS", ROUND_1_PASSED) == "sun"
    assert call("AS KS QS 7D 8C", "JH", ROUND_1_PASSED) == "pass"


def test_a_thin_sun_needs_the_lead():
    assert call("AS TS AH 7D 8C", "9C") == "sun"
    assert call("AS TS AH 7D 8C", "9C", "pass") == "pass"


def test_calls_ashkal_when_the_face_up_card_is_no_use_to_it():
    assert call("AS TS AH 7D 8C", "9C", "pass pass") == "ashkal"
    assert call("AS TS AH 7D 8C", "TH", "pass pass") == "sun"


def test_calls_ashkal_in_round_2_of_majlis():
    assert call("AS TS AH 7D 8C", "9C", f"{ROUND_1_PASSED} pass pass", rules=MAJLIS) == "ashkal"


def test_overcalls_an_opponents_hokm_but_leaves_partners():
    assert call("AS TS AH 7D 8C", "9C", "hokm") == "sun"
    assert call("AS TS AH 7D 8C", "9C", "hokm pass") == "pass"


def test_overcalls_partners_hokm_with_a_great_sun():
    assert call("AS TS AH AD 8D", "TH", "hokm pass") == "sun"


def test_calls_an_unnamed_hokm_then_names_its_best_suit():
    assert call("JC 9C 7C AS 7D", "8H", ROUND_1_PASSED, rules=MAJLIS) == "hokm"
    assert call("JC 9C 7C AS 7D", "8H", f"{ROUND_1_PASSED} hokm pass pass pass", rules=MAJLIS) == "hokm:C"


def test_confirms_a_hokm_unless_sun_is_better():
    assert call("JH 9H AS 7D 8C", "7H", "hokm pass pass pass", rules=MAJLIS) == "hokm:H"
    assert call("AH TH AS AD 8C", "7H", "hokm pass pass pass", rules=MAJLIS) == "sun"


def test_takes_an_opponents_sun_only_with_a_great_hand():
    assert call("AS TS AH TH KS", "QH", "pass sun", rules=MAJLIS) == "sun"
    assert call("AS TS AH 7D 8C", "QH", "pass sun", rules=MAJLIS) == "pass"


def test_calls_kawesh_in_turn():
    assert call(LOW_CARDS, "KH", rules=MAJLIS) == "kawesh"


@pytest.mark.parametrize("after", ["", "pass hokm pass"])
def test_wants_kawesh_out_of_turn(after):
    assert wants_kawesh(asked(LOW_CARDS, "KH", after, rules=MAJLIS, seat=2))


def test_no_kawesh_while_partners_bid_stands():
    assert not wants_kawesh(asked(LOW_CARDS, "KH", "hokm", rules=MAJLIS, seat=2))
    assert call(LOW_CARDS, "KH", "hokm pass", rules=MAJLIS) == "pass"


def test_no_kawesh_where_it_is_not_legal():
    assert not wants_kawesh(asked(LOW_CARDS, "KH"))
    assert not wants_kawesh(asked("7S 8S 9H 7D JC", "KH", rules=MAJLIS))
