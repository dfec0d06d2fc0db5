from engine.bots.counting import Count
from engine.rules import MAJLIS

from .positions import to_play


def test_a_card_becomes_master_when_the_higher_ones_are_gone():
    count = Count(to_play("TS 7H TH 8D 9D 7C 8C", "AS 7S 8S 9S"))
    assert count.is_master("TS")
    assert count.above("TH") == ["AH"]


def test_a_seat_that_did_not_follow_is_void():
    count = Count(to_play("TS 7H TH 8D 9D 7C 8C", "AS 7D 8S 9S"))
    assert count.holds(1, count.out["S"]) == 0
    assert count.holds(2, ["KS"]) == count.holds(3, ["KS"]) == 0.5


def test_a_seat_that_did_not_cut_has_no_trump():
    count = Count(to_play("TS 7H TH 8D 9D 7C 8C", "AS 7D 8S 9S", trump="H"))
    assert count.has_trump[1] == 0
    assert count.has_trump[3] > 0


def test_a_discard_on_partners_trick_denies_no_trump():
    count = Count(to_play("TS 7H TH 8D 9D 7C 8C", "AS 8S 7D 9S", trump="H"))
    assert count.has_trump[2] > 0


def test_a_seat_that_did_not_overtrump_has_no_higher_trump():
    count = Count(to_play("TS 7S KC 8D 9D 7C 8C", "AH 7H 8H QH", trump="H", rules=MAJLIS))
    assert count.holds(1, ["JH", "9H"]) == count.holds(3, ["JH", "9H"]) == 0
    assert count.holds(2, ["JH"]) == 1  # majlis lets partner stay under


def test_the_buyer_probably_has_the_jack():
    count = Count(to_play("TS 7S 7H TH 8D 9D 7C 8C", trump="H", buyer=1))
    assert count.holds(1, ["JH"]) > 0.75
