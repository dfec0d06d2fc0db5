"""How a player's cards compare with chance.

Only the first five cards count. They come before any choice, so their odds are exactly known, whereas the
last three depend on the face-up card and on who buys.
"""

from collections.abc import Mapping, Sequence
from math import ceil, comb, floor, sqrt
from typing import NamedTuple

from engine.rules import Card
from engine.rules.projects import best_projects

HANDS = "dealt:hands"
SPREAD = 1.96  # standard deviations, within which 19 players in 20 fall
SCALE = 4  # standard deviations from the middle of a gauge to either end


class Odds(NamedTuple):
    """Of one hand."""

    mean: float
    variance: float


_OF_A_RANK = Odds(5 * 4 / 32, 5 * (4 / 32) * (28 / 32) * (27 / 31))  # hypergeometric
_A_PROJECT = 9_324 / comb(32, 5)  # by counting every hand of five
ODDS = {"aces": _OF_A_RANK, "jacks": _OF_A_RANK, "projects": Odds(_A_PROJECT, _A_PROJECT * (1 - _A_PROJECT))}


class Luck(NamedTuple):
    dealt: int
    expected: float
    deviation: float

    @property
    def low(self) -> int:
        """The range takes in every whole number that rounds into it."""
        return max(0, ceil(self.expected - SPREAD * self.deviation - 0.5))

    @property
    def high(self) -> int:
        return floor(self.expected + SPREAD * self.deviation + 0.5)

    @property
    def verdict(self) -> str:
        return "below" if self.dealt < self.low else "above" if self.dealt > self.high else "usual"

    @property
    def gauge(self) -> dict[str, float]:
        """Percentages along a bar that has the expectation in its middle."""
        low, high, dealt = (
            round(min(max(50 + 50 * (n - self.expected) / (SCALE * self.deviation), 3), 97), 1)
            for n in (self.low, self.high, self.dealt)
        )
        return {"low": low, "width": round(high - low, 1), "dealt": dealt}


def dealt_feats(five: Sequence[Card]) -> dict[str, int]:
    ranks = [card[0] for card in five]
    return {
        HANDS: 1,
        "dealt:aces": ranks.count("A"),
        "dealt:jacks": ranks.count("J"),
        "dealt:projects": len(best_projects(five, None)),  # five cards hold at most one
    }


def luck_of(feats: Mapping[str, int]) -> dict[str, Luck]:
    hands = feats.get(HANDS, 0)
    return {
        name: Luck(feats.get(f"dealt:{name}", 0), hands * odds.mean, sqrt(hands * odds.variance))
        for name, odds in ODDS.items()
        if hands
    }
