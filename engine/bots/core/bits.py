"""A card is a number, eight to a suit from the Seven up to the Ace, and a set of cards is 32 bits."""

from collections.abc import Iterable
from random import random
from typing import Any

import numba
import numpy as np

from ...rules import Card, cards
from .jit import compiled, instruction

CARDS = tuple(rank + suit for suit in cards.SUITS for rank in "789JQKTA")
QUEEN, KING, TEN, ACE = 4, 5, 6, 7
NO_TRUMP = 4
EVERY_CARD = (1 << 32) - 1
SEVENS = 0x01010101

_TRUMPS = (*cards.SUITS, None)


def bits_of(named: Iterable[Card]) -> int:
    return sum(1 << CARDS.index(card) for card in named)


def _beating(card: Card, trump: str | None) -> int:
    strength = cards.STRENGTH[trump]
    return bits_of(c for c in CARDS if c[1] in (card[1], trump) and strength[c] > strength[card])


#: The cards of each suit. There are none of NO_TRUMP.
SUIT = np.array([bits_of(card for card in CARDS if card[1] == suit) for suit in _TRUMPS])
#: By trump, then card: its points, its place in its suit, and the cards that take a trick from it.
POINTS = np.array([[cards.POINTS[trump][card] for card in CARDS] for trump in _TRUMPS])
STRENGTH = np.array([[cards.STRENGTH[trump][card] % 8 for card in CARDS] for trump in _TRUMPS])
BEATING = np.array([[_beating(card, trump) for card in CARDS] for trump in _TRUMPS])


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
