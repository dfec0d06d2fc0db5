"""What the clients have done and been told, for the audit to hold the database to."""

import asyncio
import re
import sys
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

STUCK = 150  # seconds without a change; the longest wait that a fault explains is a job's hold of 30

_CARD = re.compile(r"\b[789TJQKA][SHDC]\b")


@dataclass
class Ledger:
    #: The player and the move, by match and seq.
    acknowledged: dict[tuple[int, int], tuple[int, str]] = field(default_factory=dict)
    #: By match, hand and player, the number of moves at which each card was first sent.
    sent: dict[tuple[int, int, int], dict[str, int]] = field(default_factory=lambda: defaultdict(dict))
    results: set[tuple[int, int]] = field(default_factory=set)  # a match, and a player who saw it end
    cups: list[str] = field(default_factory=list)
    daily_players: list[int] = field(default_factory=list)
    found: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    longest_wait: float = 0  # of one table, between two changes

    def note_cards(self, player: int, position: tuple[int, int, int], message: str) -> None:
        match, hand, seq = position
        first = self.sent[match, hand, player]
        for card in set(_CARD.findall(message)):
            first[sys.intern(card)] = min(seq, first.get(card, seq))


class Progress:
    """In matches. The run holds taps back at `allowed`, so that every fault meets matches in play."""

    def __init__(self) -> None:
        self.played, self.allowed, self.changed_at = 0.0, 0.0, time.monotonic()
        self._shares: dict[int, float] = {}

    def note(self, match: int, share: float) -> None:
        before = self._shares.get(match, 0)
        if share > before:
            self._shares[match], self.changed_at = share, time.monotonic()
            self.played += share - before

    @property
    def finished(self) -> int:
        return sum(share == 1 for share in self._shares.values())

    async def leave_to_tap(self) -> None:
        while self.played >= self.allowed:
            await asyncio.sleep(0.1)
