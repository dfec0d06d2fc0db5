from engine.bots import rule_of_thumb
from engine.rules import MAJLIS

from .positions import asked

HOKM = "hokm pass pass pass hokm:H"  # seat 0 has bought hearts
DOUBLED = f"{HOKM} double"
TRIPLED = f"{DOUBLED} triple"
FOURED = f"{TRIPLED} four"
NOTHING = "7S KS 9C QD 8C"


def call(five, after, score=(0, 0)):
    return rule_of_thumb(asked(five, "7H", after, rules=MAJLIS, score=score))


def test_does_not_double_on_an_ordinary_hand():
    assert call("AS TS 9H 7D 8C", HOKM) == "pass"


def test_doubles_open_with_long_trumps():
    assert call("JH 9H QH AS 8C", HOKM) == "double"


def test_doubles_locked_with_short_trumps():
    assert call("JH 9H AS AD 8C", HOKM) == "double:locked"


def test_triples_only_a_strong_buy():
    assert call("JH 9H AH AS 8C", DOUBLED) == "triple"
    assert call("JH QH AS 7D 8C", DOUBLED) == "pass"


def test_four_needs_more_than_a_double():
    assert call("JH 9H AH AS AD", TRIPLED) == "four"
    assert call("JH 9H AS AD AC", TRIPLED) == "four:locked"
    assert call("JH 9H AS 7D 8C", TRIPLED) == "pass"


def test_gahwa_needs_a_hand_that_cannot_lose():
    assert call("JH 9H AH TH KH", FOURED) == "gahwa"
    assert call("JH 9H AH AS 8C", FOURED) == "pass"


def test_doubles_sun_only_with_aces():
    assert call("AS TS AH TH AD", "sun", score=(110, 40)) == "double"
    assert call("AS TS 9H 7D 8C", "sun", score=(110, 40)) == "pass"


def test_raises_on_anything_when_losing_the_hand_already_loses_the_match():
    assert call(NOTHING, HOKM, score=(146, 60)) == "double:locked"
    assert call(NOTHING, "sun", score=(146, 60)) == "double"
    assert call(NOTHING, FOURED, score=(20, 100)) == "gahwa"


def test_does_not_raise_when_winning_the_hand_already_wins_the_match():
    assert call("JH 9H AH AS AD", HOKM, score=(60, 140)) == "pass"
    assert call("JH 9H AH TH KH", DOUBLED, score=(125, 60)) == "pass"
