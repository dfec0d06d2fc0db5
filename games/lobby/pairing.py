"""Who plays whom in a quick match. Pure: the queue supplies the parties."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

#: How far in rating a party looks: this much at once, and further for each second it has waited.
FIRST_REACH = 150
REACH_A_SECOND = 100
NEAREST = 6  # parties of each size that are tried: a table needs three, and some may have blocked others


class Party(NamedTuple):
    players: tuple[int, ...]  # one, or two partners
    rating: float
    waited: float
    blocks: frozenset[int] = frozenset()  # players whom one of them has blocked

    def gets_on_with(self, other: "Party") -> bool:
        return self.blocks.isdisjoint(other.players) and other.blocks.isdisjoint(self.players)


Teams = tuple[list[int], list[int]]


def fours(parties: Sequence[Party]) -> Iterator[list[Party]]:
    while four := find_four(parties):
        yield four
        parties = [party for party in parties if party not in four]


def find_four(parties: Sequence[Party]) -> list[Party] | None:
    """Four players for whoever has waited longest and can have them."""
    for anchor in sorted(parties, key=lambda party: -party.waited):
        reach = FIRST_REACH + REACH_A_SECOND * anchor.waited
        chosen = gather(anchor, [p for p in parties if abs(p.rating - anchor.rating) <= reach])
        if _size(chosen) == 4:
            return chosen
    return None


def gather(anchor: Party, parties: Sequence[Party]) -> list[Party]:
    """The anchor with as many others as fit a table, nearest in rating."""

    def distance(party: Party) -> float:
        return abs(party.rating - anchor.rating)

    others = sorted(
        (party for party in parties if party != anchor and party.gets_on_with(anchor)), key=distance
    )
    nearest = [party for size in (1, 2) for party in [p for p in others if len(p.players) == size][:NEAREST]]
    tables = [[anchor, *rest] for count in range(4) for rest in combinations(nearest, count)]
    fitting = [
        table
        for table in tables
        if _size(table) <= 4 and all(one.gets_on_with(other) for one, other in combinations(table, 2))
    ]
    return min(fitting, key=lambda table: (-_size(table), max(map(distance, table))))


def split(parties: Sequence[Party]) -> Teams:
    """Partners stay together. Of four strangers, the strongest plays with the weakest."""
    pairs = [list(party.players) for party in parties if len(party.players) == 2]
    singles = [p.players[0] for p in sorted(parties, key=lambda p: -p.rating) if len(p.players) == 1]
    if pairs:
        return pairs[0], pairs[1] if pairs[1:] else singles
    return singles[0:4:3], singles[1:3]


def _size(parties: Sequence[Party]) -> int:
    return sum(len(party.players) for party in parties)
