"""A card is a number, eight to a suit from the Seven up to the Ace, and a set of cards is 32 bits."""

from collections.abc import Iterable
from random import random
from typing import Any

import numba
import numpy as np

from ...rules import Card, cards
from .jit import compiled, instruction

CARDS = tuple(rank + suit for suit in cards.SUITS for rank in "789JQKTA")
NINE, JACK, QUEEN, KING, TEN, ACE = range(2, 8)
NO_TRUMP = 4
EVERY_CARD = (1 << 32) - 1
SEVENS = 0x01010101

#: The solver's own numbering, with trumps as the last suit and in their own order, has this for its trump.
SORTED_TRUMPS = 5

_SORTED = (*CARDS[:24], *(rank + "C" for rank in "78QKTA9J"))
_DECKS = [*((CARDS, trump) for trump in (*cards.SUITS, None)), (_SORTED, "C")]


def bits_of(named: Iterable[Card], deck: tuple[Card, ...] = CARDS) -> int:
    return sum(1 << deck.index(card) for card in named)


def _beating(card: Card, deck: tuple[Card, ...], trump: str | None) -> int:
    strength = cards.STRENGTH[trump]
    return bits_of((c for c in deck if c[1] in (card[1], trump) and strength[c] > strength[card]), deck)


#: The cards of each suit. There are none of NO_TRUMP.
SUIT = np.array([bits_of(card for card in CARDS if card[1] == suit) for _, suit in _DECKS])
#: By trump, then card: its points, its place in its suit, and the cards that take a trick from it.
POINTS = np.array([[cards.POINTS[trump][card] for card in deck] for deck, trump in _DECKS])
STRENGTH = np.array([[cards.STRENGTH[trump][card] % 8 for card in deck] for deck, trump in _DECKS])
BEATING = np.array([[_beating(card, deck, trump) for card in deck] for deck, trump in _DECKS])


@instruction
def size(_: Any, bits: Any) -> Any:
    return numba.int64(numba.int64), lambda _, builder, __, args: builder.ctpop(args[0])


@instruction
def lowest(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.cttz(args[0], numba.core.cgutils.false_bit)

    return numba.int64(numba.int64), emit


@instruction
def highest(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        zeros = builder.ctlz(args[0], numba.core.cgutils.false_bit)
        return builder.sub(context.get_constant(numba.int64, 63), zeros)

    return numba.int64(numba.int64), emit


@compiled
def draw(pile: int, count: int) -> int:
    """Some cards of a pile, at random."""
    drawn = 0
    for _ in range(count):
        rest = pile & ~drawn
        for _ in range(int(random() * size(rest))):
            rest &= rest - 1
        drawn |= rest & -rest
    return drawn


@compiled
def distinct(choice: int, live: int, trump: int) -> int:
    """A choice of cards less its twins: of worthless cards with no live one between, only the lowest."""
    nines = SEVENS << 2 & ~SUIT[trump]
    twins = choice << 1 & (SEVENS << 1 | nines) | choice << 2 & ~live << 1 & nines
    return int(choice & ~twins)
