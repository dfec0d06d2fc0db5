"""What the cards seen during the calls are worth."""

from collections.abc import Collection

from ..rules import Card, Suit

_TRUMPS = {"J": 14, "9": 9, "A": 7, "T": 6, "K": 5, "Q": 5, "8": 4, "7": 4}


def strength(cards: Collection[Card], trump: Suit | None) -> float:
    aces = sum(c[0] == "A" and c[1] != trump for c in cards)
    tens = sum(c[0] == "T" and c[1] != trump for c in cards)
    if trump is None:
        return 10 * aces + 5 * tens - 24
    return sum(_TRUMPS[c[0]] for c in cards if c[1] == trump) + 4 * aces + tens - 26
