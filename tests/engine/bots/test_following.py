import pytest

from engine.bots import rule_of_thumb
from engine.rules import CLASSIC, MAJLIS

from .positions import to_play


def card(*args, **kwargs):
    return rule_of_thumb(to_play(*args, **kwargs))


def test_feeds_points_to_partners_ace():
    assert card("QS 9S 7S 9H 8D 9D 7C 8C", "AS 8S") == "QS"


def test_feeds_a_ten_to_partners_cut():
    assert card("TS 7S 8H 9H 8D 9D 7C 8C", "8S 7H 9S", trump="H") == "TS"


def test_keeps_a_ten_that_partners_ace_has_made_a_winner():
    assert card("TS 7S 8H 9H 8D 9D 7C 8C", "AS 8S") == "7S"


def test_throws_a_bare_ten_to_a_partner_who_is_sure_to_win():
    assert card("TD 7H 8H 9H JH 9C 7C 8C", "AS 8S") == "TD"


def test_does_not_feed_a_trick_that_an_opponent_will_cut():
    # Seat 3 cut spades in the first trick, and plays last to partner's winning Ace.
    played = "7S 8S 9S 7H, 7D AD 8D 9D, AS JS"
    assert card("TS QS QD KD 7C 8C", played, trump="H", buyer=3) == "QS"


def test_does_not_play_a_ten_in_front_of_the_ace():
    assert card("TS 7S 8H 9H 8D 9D 7C 8C", "KS 8S") == "7S"


@pytest.mark.parametrize("rules", [CLASSIC, MAJLIS])
def test_last_and_void_keeps_its_trumps_and_gives_partner_points(rules):
    assert card("JH 7H TH TD 7D 8D 7C 8C", "7S KS 8S", trump="H", rules=rules) == "TD"


@pytest.mark.parametrize("rules", [CLASSIC, MAJLIS])
def test_does_not_cut_partners_ekka(rules):
    assert card("JH 7H TH KD 7D 8D 7C 8C", "AS 8S", trump="H", rules=rules)[1] != "H"


def test_never_throws_an_ace_on_partners_trick():
    assert card("AH 7H AD 7D 8D KC 7C 8C", "7S AS 8S")[0] != "A"
    assert card("AH 7H 8H 9H AD 7D 8D 9D", "AS 8S")[0] != "A"


def test_does_not_overtake_partner_with_an_ace():
    assert card("AS 7S 8H 9H 8D 9D 7C 8C", "8S TS 9S") == "7S"


def test_does_not_waste_the_jack_on_partners_nine():
    assert card("JH 7H 8S 9S 8D 9D 7C 8C", "9H 8H", trump="H", rules=MAJLIS) == "7H"


def test_plays_low_to_a_lost_trick():
    assert card("TS KS 7S 9H 8D 9D 7C 8C", "AS") == "7S"


def test_keeps_the_guard_of_a_ten():
    assert card("TH 7H TD 7D 7C 8C 9C JC", "AS")[1] == "C"


def test_takes_a_ten_with_the_ace():
    assert card("AS 7S 8H 9H 8D 9D 7C 8C", "TS") == "AS"


def test_wins_without_spending_the_ace():
    assert card("AS KS 7S 9H 8D 9D 7C 8C", "8S 9S QS") == "KS"


def test_brings_a_ten_home_when_last():
    assert card("TS 7S 8H 9H 8D 9D 7C 8C", "8S 9S KS") == "TS"


def test_cuts_with_a_small_trump():
    assert card("JH 9H 7H 8D 9D QD 7C 8C", "AS 8S 9S", trump="H") == "7H"


def test_overcuts_as_cheaply_as_it_can():
    assert card("JH 9H KH 8D 9D QD 7C 8C", "AS 8S QH", trump="H") == "KH"


def test_discards_rather_than_undertrump():
    assert card("7H QH 8D 9D QD KD 7C 8C", "AS 8S 9H", trump="H", rules=MAJLIS)[1] != "H"


def test_keeps_the_higher_trump_for_the_last_trick():
    played = "JH 8H QH KH, AS 9S JS QS, AD 7D 8D 9D, TD JD QD KD, AC 7C 8C 9C, TS KS 7S 8S, TC KC QC"
    assert card("9H 7H", played, trump="H") == "7H"
