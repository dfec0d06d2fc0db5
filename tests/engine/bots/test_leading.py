from engine.bots import rule_of_thumb
from engine.rules import MAJLIS

from .positions import to_play

#: Seat 0 has won six tricks in hearts, and the trumps left are the Nine and the Seven.
SIX_TRICKS = "JH 8H QH KH, AH TH 7S 8S, AS 9S JS QS, AD 7D 8D 9D, TD JD QD KD, AC 7C 8C 9C"


def card(*args, **kwargs):
    return rule_of_thumb(to_play(*args, **kwargs))


def test_the_buyer_draws_trumps_before_cashing():
    assert card("JH QH 7H AS TS 8D 7C 8C", trump="H") == "JH"


def test_the_buyer_forces_out_the_jack_with_a_small_trump():
    assert card("9H AH TH 8H 7H KS 8D 7C", trump="H") in ("7H", "8H")


def test_leads_a_trump_to_a_partner_who_bought():
    assert card("8H QH KS 9S 8D 7D 7C 8C", trump="H", buyer=2) == "8H"


def test_a_defender_does_not_lead_trumps():
    assert card("8H QH KS 9S 8D 7D 7C 8C", trump="H", buyer=1)[1] != "H"


def test_stops_drawing_once_the_opponents_have_no_trump():
    assert card("9H AH AS TS 8D 7C 8C", "JH 7D 7H 9D", trump="H") in ("AS", "TS")


def test_leads_a_plain_suit_in_a_locked_hand():
    assert card("JH 9H 7H AS TS 8D 7C 8C", trump="H", rules=MAJLIS, locked=True) in ("AS", "TS")


def test_cashes_its_winners():
    assert card("AS TS 7S 8H 9H 8D 7C 8C") in ("AS", "TS")


def test_cashes_a_ten_once_the_ace_has_gone():
    assert card("TS JS 9H 8D 9D 7C 8C", "AS 7S 8S 9S") == "TS"


def test_keeps_a_lone_ace_over_the_opponents_ten():
    assert card("AS 7S 8H 9H QH 8D 7C 8C")[1] == "H"


def test_does_not_lead_a_winner_into_a_known_cut():
    assert card("TS 8D 9D QD 7C 8C", "AS 7H 8S 9S, KC 9C JC AC", trump="H", buyer=1)[1] != "S"


def test_does_not_lead_a_ten_under_the_ace():
    assert card("TS 7S TH 8H TD 8D 7C 8C")[0] != "T"


def test_returns_partners_suit():
    # Partner wins the first trick and opens diamonds or clubs, and this seat takes the second.
    assert card("8D 9D 8C 9C 7H 8H", "7S 8S AS 9S, 7D JD AD QD")[1] == "D"
    assert card("8D 9D 8C 9C 7H 8H", "7S 8S AS 9S, 7C JC AC QC")[1] == "C"


def test_keeps_its_master_trump_for_the_last_trick():
    assert card("9H JC", SIX_TRICKS, trump="H") == "JC"


def test_draws_the_last_trump_when_that_wins_both_tricks():
    assert card("9H TC", SIX_TRICKS, trump="H") == "9H"
