"""Cards: a rank and a suit, written as in a match record ("TD" is the Ten of diamonds)."""

from collections.abc import Iterable

Card = str
Suit = str

SUITS = "SHDC"
RANKS = "789TJQKA"  # low to high, as runs are made
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

SUIT_NAMES = dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))
SUIT_SIGNS = dict(zip(SUITS, "♠♥♦♣", strict=True))

# Each rank's card points, listed from the weakest rank to the strongest.
_PLAIN = {"7": 0, "8": 0, "9": 0, "J": 2, "Q": 3, "K": 4, "T": 10, "A": 11}
_TRUMP = {"7": 0, "8": 0, "Q": 3, "K": 4, "T": 10, "A": 11, "9": 14, "J": 20}

#: STRENGTH[trump][card] orders the cards of one suit, with trumps above all. Trump is None in Sun.
STRENGTH: dict[Suit | None, dict[Card, int]] = {
    trump: {c: 8 + list(_TRUMP).index(c[0]) if c[1] == trump else list(_PLAIN).index(c[0]) for c in DECK}
    for trump in (None, *SUITS)
}
#: POINTS[trump][card] is what a card is worth in a trick.
POINTS: dict[Suit | None, dict[Card, int]] = {
    trump: {c: (_TRUMP if c[1] == trump else _PLAIN)[c[0]] for c in DECK} for trump in (None, *SUITS)
}


def strongest_first(cards: Iterable[Card], trump: Suit | None) -> list[Card]:
    return sorted(cards, key=STRENGTH[trump].__getitem__, reverse=True)


def pretty(card: Card) -> str:
    """A card as people write it: "10♦"."""
    return card[0].replace("T", "10") + SUIT_SIGNS[card[1]]
