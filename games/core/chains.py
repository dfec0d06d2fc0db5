"""A stored shuffle, as the scheme sees it."""

from functools import lru_cache
from typing import NamedTuple

from accounts.prepared import Prepared
from engine.fair import CHAIN, Contribution, Shuffle, key_before
from engine.fair.scheme import Hex
from games import models

_key_before = lru_cache(maxsize=4096)(key_before)  # each socket at a table asks for the same ones in turn
_shuffles = Prepared(lambda match: models.Shuffle.objects.filter(match=match))


class Chain(NamedTuple):
    """Holds every key, so it never leaves the server: see `frames`."""

    id: int
    first_hand: int
    last_hand: int
    secret: Hex
    contributions: tuple[Contribution, ...]
    stage: str
    since: float

    @classmethod
    def of(cls, row: models.Shuffle) -> "Chain":
        given = tuple(Contribution(*one) for one in row.contributions)
        last = row.cut_after or row.first_hand + CHAIN - 1
        return cls(row.pk, row.first_hand, last, row.secret, given, row.stage, row.since.timestamp())

    @property
    def shuffle(self) -> Shuffle:
        return Shuffle(commitment_to(self.secret), self.contributions, self.first_hand)

    @property
    def awaited(self) -> list[int]:
        """The seats that have still to answer in this stage."""
        if self.stage == models.Stage.COMMITTING:
            return [given.seat for given in self.contributions if not given.commitment]
        return [given.seat for given in self.contributions if given.commitment and not given.randomness]

    def key(self, hand: int) -> Hex:
        assert self.first_hand <= hand <= self.last_hand
        return _key_before(self.secret, self.first_hand + CHAIN - 1 - hand)


def commitment_to(secret: Hex) -> Hex:
    return _key_before(secret, CHAIN)


def chains_of(match: models.Match) -> tuple[Chain, ...]:
    return tuple(map(Chain.of, _shuffles(match.pk)))
