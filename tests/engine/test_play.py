import pytest

from engine.rules import CLASSIC, MAJLIS, Contract, Refusal, Trick
from engine.rules.tricks import is_ekka

from .support import cards
from .tables import after, asked, bought, table

HOKM = Contract("hokm", 0, "D")
ANY = None


def facing(rules, trick, held, contract=HOKM, earlier=""):
    """Seat 0 has led `trick`, and the next seat holds `held`. Diamonds are trumps."""
    hand = bought(rules, "sun", {})
    holdings = [(card,) for card in cards(trick)] + [cards(held)] * 4
    hand = hand._replace(
        calls=hand.calls._replace(contract=contract),
        held=tuple(holdings[:4]),
        tricks=(Trick(0, cards(earlier)),) if earlier else (),
    )
    return after(hand, ",".join(f"{seat} {card}" for seat, card in enumerate(cards(trick))))


def playable(hand):
    return " ".join(hand.legal(hand.turn))


@pytest.mark.parametrize(
    ("trick", "held", "classic", "majlis"),
    [
        pytest.param("", "JD 7S AH", ANY, ANY, id="any card may be led"),
        pytest.param("KS", "AS 7S JD AH", "AS 7S", "AS 7S", id="follow suit, high or low"),
        pytest.param("KS 8D", "7S JD", "7S", "7S", id="follow suit after a cut"),
        pytest.param("AD", "9D KD AS", "9D", "9D", id="trumps led: go over an opponent"),
        pytest.param("JD", "9D KD AS", "9D KD", "9D KD", id="trumps led: none higher than an opponent's"),
        pytest.param("AD 7D", "9D KD AS", "9D", "9D KD", id="trumps led: partner is winning"),
        pytest.param("7D AD 8D", "9D KD AS", "9D", "9D KD", id="trumps led: partner is winning, last"),
        pytest.param("JD 7D", "9D KD AS", "9D KD", "9D KD", id="trumps led: none higher than partner's"),
        pytest.param("KS", "AH 7C", ANY, ANY, id="no trump to cut with"),
        pytest.param("KD", "AH 7C", ANY, ANY, id="no trump to follow with"),
        pytest.param("KS", "JD 7D AH", "JD 7D", "JD 7D", id="cut an opponent's plain card"),
        pytest.param("KS AS", "JD 7D AH", "JD 7D", "JD 7D", id="cut when partner's lead is beaten"),
        pytest.param("KS AD", "JD 7D AH", "JD", "JD", id="go over an opponent's cut"),
        pytest.param("KS AD", "KD 7D AH", "KD 7D", ANY, id="none higher than an opponent's cut"),
        pytest.param("7S KS 8S", "JD AH", ANY, ANY, id="last, partner is winning"),
        pytest.param("7S 8D 8S", "JD AH", ANY, ANY, id="last, partner has cut"),
        pytest.param("AS 7S", "JD 7D AH", ANY, ANY, id="third, partner led an Ekka"),
        pytest.param("TS 7S", "JD 7D AH", ANY, "JD 7D", id="third, partner led no Ekka"),
    ],
)
def test_what_may_be_played_in_hokm(trick, held, classic, majlis):
    assert playable(facing(CLASSIC, trick, held)) == (classic or held)
    assert playable(facing(MAJLIS, trick, held)) == (majlis or held)


@pytest.mark.parametrize("rules", [CLASSIC, MAJLIS])
def test_in_sun_following_suit_is_all(rules):
    sun = Contract("sun", 0)
    assert playable(facing(rules, "KD", "AD 7D AS", sun)) == "AD 7D"
    assert playable(facing(rules, "KH", "AD 7D AS", sun)) == "AD 7D AS"


def test_a_locked_hand_bars_leading_a_trump_until_nothing_else_is_left():
    locked = HOKM._replace(level=2, locked=True)
    assert playable(facing(MAJLIS, "", "JD 7S AH", locked)) == "7S AH"
    assert playable(facing(MAJLIS, "", "JD 7D", locked)) == "JD 7D"
    assert playable(facing(MAJLIS, "KS", "JD AH", locked)) == "JD"


@pytest.mark.parametrize(
    ("card", "trump", "earlier", "ekka"),
    [
        ("AS", "D", "", True),
        ("TS", "D", "", False),
        ("TS", "D", "AS 7S 8S 9S", True),
        ("KS", "D", "AS 7S 8S 9S", False),
        ("KS", "D", "AS TS 8S 9S", True),
        ("JD", "D", "", False),
        ("AS", None, "", False),
    ],
)
def test_an_ekka_is_the_highest_left_of_a_plain_suit(card, trump, earlier, ekka):
    assert is_ekka(card, trump, [Trick(0, cards(earlier))]) is ekka


def test_the_table_announces_an_ekka_in_majlis_alone():
    hand = facing(MAJLIS, "TS 7S", "JD AH", earlier="AS KS 8S 9S")
    assert hand.trick.ekka
    assert playable(hand) == "JD AH"
    assert not facing(CLASSIC, "AS", "7S").trick.ekka


@pytest.mark.parametrize(
    ("trick", "trump", "winner"),
    [
        ("KS TS AH 7S", None, 1),
        ("7S AH AD AC", None, 0),
        ("9S JS 8S 7S", "D", 1),
        ("AS TS 7D KS", "D", 2),
        ("AS AD 9D TD", "D", 2),
        ("AD 9D AS JD", "D", 3),
    ],
)
def test_who_wins_a_trick(trick, trump, winner):
    assert Trick(0, cards(trick)).winner(trump) == winner


def test_first_leads_whoever_bought_and_then_each_winner():
    hand = table(CLASSIC, "0 pass, 1 sun", hands={0: "7S", 1: "8S", 2: "AS", 3: "9S"}, taker=1)
    assert hand.turn == 0
    assert after(hand, "0 7S, 1 8S, 2 AS, 3 9S").turn == 2


def test_a_forced_card_is_still_a_move():
    hand = bought(CLASSIC, "sun", {0: "7S", 1: "8S AH KH 7H AC KC 7C 7D"})
    assert asked(after(hand, "0 7S")) == "1: 8S"


@pytest.mark.parametrize(
    ("trick", "held", "card", "message"),
    [
        ("7S", "KS 8S AH", "AH", "seat 1 must follow spades: it holds K♠"),
        ("AD", "9D 7D AH", "AH", "seat 1 must follow diamonds: it holds 9♦"),
        ("AD", "9D 7D AH", "7D", "seat 1 must play a higher trump: it holds 9♦"),
        ("7S", "TD AH", "AH", "seat 1 cannot follow and must cut with a trump: it holds 10♦"),
        ("7S", "TD AH", "AC", "seat 1 does not hold A♣"),
        ("", "JD AH", "JD", "the hand is locked, so seat 0 may not lead a trump: it holds A♥"),
    ],
)
def test_a_refused_card_says_why(trick, held, card, message):
    hand = facing(MAJLIS, trick, held, HOKM._replace(level=2, locked=True))
    with pytest.raises(Refusal) as refused:
        hand.after(hand.turn, card)
    assert str(refused.value) == message
