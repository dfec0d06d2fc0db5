"""The easy bot. It knows which cards are high, but counts none and plans nothing."""

from ..rules import Card, SeatView, Suit, partner_of
from ..rules.cards import POINTS, STRENGTH, SUITS
from .bidding import wants_kawesh

TOPS_FOR_SUN = 3  # Aces, and Tens that have their Ace
TRUMPS_FOR_HOKM = 3  # with the Jack among them; or one more without


def beginner(view: SeatView) -> str:
    if not view.trick:
        return "kawesh" if wants_kawesh(view) else _call(view)
    trump, trick = view.trump, view.trick
    cards = sorted(view.legal, key=lambda card: (STRENGTH[trump][card], card))
    if not trick.cards:
        tops = [card for card in cards if card[0] == ("J" if card[1] == trump else "A")]
        return tops[-1] if tops else cards[0]
    if trick.winner(trump) == partner_of(view.seat):
        spare = [card for card in cards if card[1] != trump and card[0] != "A"]
        return max(spare, key=POINTS[trump].__getitem__) if spare and len(trick.cards) == 3 else cards[0]
    winners = [card for card in cards if trick._replace(cards=(*trick.cards, card)).best(trump) == card]
    if not winners:
        return cards[0]
    return winners[-1] if winners[0][1] == trick.cards[0][1] else winners[0]


def _call(view: SeatView) -> str:
    face_up = view.calls.face_up
    cards = (*view.cards, face_up)
    tops = [card for card in cards if card[0] in "AT" and "A" + card[1] in cards]
    if "sun" in view.legal and len(tops) >= TOPS_FOR_SUN:
        return "sun"
    open_suits = [suit for suit in SUITS if (suit == face_up[1]) == (view.calls.round == 1)]
    suit = max(open_suits, key=lambda suit: _trumps(cards, suit))
    if _trumps(cards, suit) > TRUMPS_FOR_HOKM or "pass" not in view.legal:
        return next((call for call in ("hokm", f"hokm:{suit}") if call in view.legal), "pass")
    return "pass"


def _trumps(cards: tuple[Card, ...], suit: Suit) -> int:
    return sum(card[1] == suit for card in cards) + ("J" + suit in cards)
