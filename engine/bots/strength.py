"""What a buy should gain over the defenders, in game points, from the cards seen during the calls.

The figures are set by hand.
"""

from collections.abc import Collection

from ..rules import Card, Suit
from ..rules.cards import SUITS
from ..rules.projects import best_projects, card_points

_TRUMPS = {"J": 12.5, "9": 8, "A": 6, "T": 5.5, "K": 5.5, "Q": 5.5, "8": 4, "7": 4}
_BALOOT = 2
_GIVEN_TO_PARTNER = {"A": 8, "T": 2, "K": 0.5, "Q": 0.5}


def sun_strength(cards: Collection[Card]) -> float:
    suits = sum(_plain_suit(_ranks(cards, suit), ace=10.5, ten=4.5, picture=1) for suit in SUITS)
    return suits + 0.3 * card_points(best_projects(cards, None)) - 24.5


def ashkal_strength(five: Collection[Card], face_up: Card) -> float:
    """Partner gets the face-up card, and the caller draws one card more in its place."""
    return sun_strength(five) + 2 + _GIVEN_TO_PARTNER.get(face_up[0], 0)


def hokm_strength(cards: Collection[Card], trump: Suit) -> float:
    held = _ranks(cards, trump)
    trumps = sum(_TRUMPS[rank] for rank in held) + _BALOOT * (held >= {"K", "Q"})
    suits = sum(_plain_suit(_ranks(cards, s), ace=3.5, ten=2, picture=0.5) for s in SUITS if s != trump)
    return trumps + suits + 0.1 * card_points(best_projects(cards, trump)) - 21.5


def has_real_trumps(cards: Collection[Card], trump: Suit) -> bool:
    """What a partner expects of a Hokm: the Jack or the Nine and another, or any four."""
    held = _ranks(cards, trump)
    return len(held) >= (2 if held & {"J", "9"} else 4)


def _ranks(cards: Collection[Card], suit: Suit) -> set[str]:
    return {card[0] for card in cards if card[1] == suit}


def _plain_suit(ranks: set[str], ace: float, ten: float, picture: float) -> float:
    worth = ace * ("A" in ranks) + picture * len(ranks & {"K", "Q", "J"})
    if "T" in ranks:
        worth += ten if len(ranks) > 1 else ten / 3  # a bare Ten falls to the Ace
    if ranks >= {"A", "T"}:
        worth += 2 * (len(ranks) - 2)  # the small cards behind them run
    return worth
