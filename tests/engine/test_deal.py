import pytest

from engine.rules import CLASSIC, DECK, MAJLIS, Hand, partner_of, team_of
from engine.rules.cards import POINTS, strongest_first
from engine.rules.seats import seats_after
from engine.shuffle import shuffled_deck

from .support import cards
from .tables import after, bought, played_out, table


def test_partners_sit_opposite():
    assert [team_of(seat) for seat in range(4)] == [0, 1, 0, 1]
    assert [partner_of(seat) for seat in range(4)] == [2, 3, 0, 1]


def test_first_sits_after_the_dealer():
    assert seats_after(1) == (2, 3, 0, 1)
    assert Hand.dealt(CLASSIC, 1, DECK).turn == 2


@pytest.mark.parametrize(
    ("trump", "order", "points"),
    [
        (None, "AS TS KS QS JS 9S 8S 7S", [11, 10, 4, 3, 2, 0, 0, 0]),
        ("H", "AS TS KS QS JS 9S 8S 7S", [11, 10, 4, 3, 2, 0, 0, 0]),
        ("S", "JS 9S AS TS KS QS 8S 7S", [20, 14, 11, 10, 4, 3, 0, 0]),
    ],
)
def test_the_order_and_points_of_a_suit(trump, order, points):
    assert tuple(strongest_first(DECK[:8], trump)) == cards(order)
    assert [POINTS[trump][card] for card in cards(order)] == points


@pytest.mark.parametrize(("call", "points"), [("sun", 130), ("hokm", 162)])
def test_the_card_points_of_a_whole_hand(call, points):
    assert sum(played_out(bought(CLASSIC, call, {})).result.takings.card_points) == points


def test_three_cards_each_then_two_and_the_next_is_turned_up():
    hand = Hand.dealt(CLASSIC, 1, DECK)
    assert hand.held[2] == cards("7S 8S 9S JH QH")
    assert hand.held[3] == cards("TS JS QS KH AH")
    assert hand.held[0] == cards("KS AS 7H 7D 8D")
    assert hand.held[1] == cards("8H 9H TH 9D TD")
    assert hand.deal.face_up == "JD"


def test_the_taker_gets_the_face_up_card_and_two_and_the_others_three():
    hand = after(Hand.dealt(CLASSIC, 1, DECK), "2 pass, 3 sun")
    last_three = [hand.held[seat][5:] for seat in (2, 3, 0, 1)]
    assert last_three == [cards("QD KD AD"), cards("JD 7C 8C"), cards("9C TC JC"), cards("QC KC AC")]


def test_the_last_cards_wait_for_the_doubling():
    doubling = table(MAJLIS, "0 hokm, 1 pass, 2 pass, 3 pass, 0 hokm:D, 1 double")
    assert [len(held) for held in doubling.held] == [5] * 4
    assert [len(held) for held in after(doubling, "0 pass").held] == [8] * 4


@pytest.mark.parametrize("deck", [DECK[1:], (*DECK, "7S"), ("8S", *DECK[1:])])
def test_a_deck_holds_each_card_once(deck):
    with pytest.raises(ValueError, match="32 cards"):
        Hand.dealt(CLASSIC, 0, deck)


def test_a_shuffle_is_a_whole_deck_in_a_new_order():
    deck = shuffled_deck()
    assert sorted(deck) == sorted(DECK)
    assert deck != shuffled_deck()
