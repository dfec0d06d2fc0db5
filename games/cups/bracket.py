"""Who meets whom. Nothing here touches the database."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .models import Pair, Tie

GO_ON = 2  # from each pool


class Place(NamedTuple):
    pair: int
    played: int
    wins: int


def first_round(seeds: Sequence[int | None], count: int) -> list[tuple[int | None, int | None]]:
    """`count` ties, in which the best seeds get the byes and meet last."""
    order = [0]
    while len(order) < 2 * count:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    placed = [seeds[seed] if seed < len(seeds) else None for seed in order]
    return list(zip(placed[::2], placed[1::2], strict=True))


def knockout_rounds(pairs: int) -> list[int]:
    """How many ties each has."""
    return [2**n for n in reversed(range((pairs - 1).bit_length()))]


def all_play_all(pairs: Sequence[int]) -> Iterator[list[tuple[int, int]]]:
    """By round. One stays put while the others turn."""
    ring: list[int | None] = [*pairs, *[None] * (len(pairs) % 2)]
    for _round in ring[1:]:
        facing = zip(ring[: len(ring) // 2], reversed(ring), strict=False)
        yield [(one, other) for one, other in facing if one and other]
        ring.insert(1, ring.pop())


def pool_table(pairs: Sequence[int], ties: Sequence[Tie]) -> list[Place]:
    """By ties won, then those won among the equal, then matches won less lost, then the order of `pairs`."""
    wins, margins = Counter(tie.winner_id for tie in ties), Counter[int | None]()
    among_equals = Counter(tie.winner_id for tie in ties if wins[tie.winner_id] == wins[tie.loser_id])
    for tie in ties:
        for team, pair in enumerate(tie.sides):
            margins[pair] += tie.wins.count(team) - tie.wins.count(1 - team)
    return [
        Place(pair, sum(tie.is_decided and pair in tie.sides for tie in ties), wins[pair])
        for pair in sorted(pairs, key=lambda pair: (-wins[pair], -among_equals[pair], -margins[pair]))
    ]


def pool_tables(pairs: Sequence[Pair], ties: Sequence[Tie]) -> list[list[Place]]:
    return [
        pool_table(
            [pair.pk for pair in pairs if pair.pool == pool], [tie for tie in ties if tie.pool == pool]
        )
        for pool in sorted({pair.pool for pair in pairs if pair.pool is not None})
    ]


def after_pools(best: Sequence[Sequence[int]], count: int) -> list[tuple[int | None, int | None]]:
    """From each pool's best, so that two of one pool do not meet again at once."""
    pool_of = {pair: pool for pool, pairs in enumerate(best) for pair in pairs}
    firsts, seconds = ([pairs[place] for pairs in best if place < len(pairs)] for place in range(GO_ON))
    draws = [first_round([*firsts, *seconds[n:], *seconds[:n]], count) for n in range(len(seconds) or 1)]
    return min(draws, key=lambda draw: sum(pool_of[a] == pool_of[b] for a, b in draw if a and b))


def depends_on(later: Tie, tie: Tie) -> bool:
    if later.pool is not None or later.round <= tie.round:
        return False
    return tie.pool is not None or later.is_third or later.number == tie.number >> (later.round - tie.round)
