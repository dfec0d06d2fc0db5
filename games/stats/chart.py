"""The geometry of the rating chart."""

from collections.abc import Sequence
from typing import NamedTuple

STEP = 50  # the scale starts and ends on a multiple of this


class Chart(NamedTuple):
    points: str  # of a polyline, in a box of 100 by 100
    low: int
    high: int
    first: int
    last: int

    @property
    def scale(self) -> tuple[int, int, int]:
        return self.high, (self.high + self.low) // 2, self.low


def draw(ratings: Sequence[int]) -> Chart:
    """`ratings` run from the oldest."""
    low, high = (min(ratings) - 1) // STEP * STEP, (max(ratings) // STEP + 1) * STEP
    points = " ".join(
        f"{100 * x / max(len(ratings) - 1, 1):.1f},{100 * (high - rating) / (high - low):.1f}"
        for x, rating in enumerate(ratings)
    )
    return Chart(points, low, high, ratings[0], ratings[-1])
