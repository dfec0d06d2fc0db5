"""How decks follow from everyone's randomness. static/js/fair/scheme.js is the same in JavaScript."""

from hashlib import sha256
from typing import NamedTuple

from engine.rules import DECK, Card, Seat

SCHEME = "baloot-fair/1"
CHAIN = 64  # hands to a shuffle

Hex = str  # 32 bytes, as 64 small digits


def digest(*words: object) -> Hex:
    """The first word says what the hash is for, so that no hash can stand in for another."""
    return sha256(" ".join(map(str, (SCHEME, *words))).encode()).hexdigest()


def commit_to(randomness: Hex) -> Hex:
    return digest("randomness", randomness)


def key_before(key: Hex, hands: int = 1) -> Hex:
    """The key of an earlier hand. Before a shuffle's first hand comes the server's commitment."""
    for _ in range(hands):
        key = digest("key", key)
    return key


class Contribution(NamedTuple):
    """One person's part in a shuffle. What did not come in time is None."""

    seat: Seat
    commitment: Hex | None = None
    randomness: Hex | None = None


class Shuffle(NamedTuple):
    """All that is public of the shuffle behind up to `CHAIN` hands."""

    commitment: Hex  # the server's
    contributions: tuple[Contribution, ...]  # in order of seat
    first_hand: int = 1

    @property
    def mix(self) -> Hex:
        parts = ("-" if part is None else part for given in self.contributions for part in given)
        return digest("mix", self.commitment, *parts)

    def deck(self, key: Hex) -> list[Card]:
        """Each card draws a lot of 256 bits, so every order is equally likely."""
        mix = self.mix
        return sorted(DECK, key=lambda card: digest("card", key, mix, card))

    def first_dealer(self, key: Hex) -> Seat:
        """Drawn with the first hand's key, except that someone who plays alone speaks first."""
        if len(self.contributions) == 1:
            return (self.contributions[0].seat - 1) % 4
        return int(digest("dealer", key, self.mix), 16) % 4
