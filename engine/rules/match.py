"""A match: hands one after another, until a team is ahead with 152."""

from collections.abc import Sequence
from typing import NamedTuple

from .cards import Card
from .hand import Hand
from .presets import Rules
from .scoring import TARGET
from .seats import Pair, Seat, Team


class Match(NamedTuple):
    rules: Rules
    score: Pair = (0, 0)  # includes `hand` once that has its result
    hand: Hand | None = None  # the latest one, finished or not

    @property
    def winner(self) -> Team | None:
        """A won Gahwa needs no rule of its own: its 152 always puts its winners ahead."""
        if max(self.score) < TARGET or self.score[0] == self.score[1]:
            return None
        return 0 if self.score[0] > self.score[1] else 1

    @property
    def next_dealer(self) -> Seat | None:
        """Who must deal the next hand. None before the first, which anyone may deal."""
        if self.hand is None:
            return None
        again = self.hand.result and self.hand.result.outcome == "kawesh"
        return self.hand.deal.dealer if again else (self.hand.deal.dealer + 1) % 4

    def dealt(self, dealer: Seat, deck: Sequence[Card]) -> "Match":
        """The match with its next hand dealt. Raises `ValueError`, in a player's words, if it may not be."""
        if self.hand and not self.hand.result:
            raise ValueError("the hand before is not finished")
        if self.winner is not None:
            raise ValueError(f"the match is already won, by team {self.winner}")
        if self.next_dealer not in (None, dealer):
            raise ValueError(f"seat {self.next_dealer} must deal this hand, not seat {dealer}")
        return self._replace(hand=Hand.dealt(self.rules, dealer, deck, self.score))

    def after(self, seat: Seat, move: str) -> "Match":
        """The match after a move in its latest hand. Raises `Refusal` if the move is not legal."""
        assert self.hand
        hand = self.hand.after(seat, move)
        if hand.result is None:
            return Match(self.rules, self.score, hand)
        points = hand.result.points
        return Match(self.rules, (self.score[0] + points[0], self.score[1] + points[1]), hand)
