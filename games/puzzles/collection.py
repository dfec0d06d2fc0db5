"""The puzzles that ship with the site, a line each. `scripts/make_puzzles.py` writes them."""

from collections.abc import Iterable
from enum import StrEnum, auto
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from engine.rules import PRESETS, Card, Hand, SeatView, seat_view

FILE = Path(__file__).with_name("puzzles.tsv")
DEALER = 3


class Theme(StrEnum):
    SAVE_KABOOT = auto()
    KABOOT = auto()
    LAST_TRICK = auto()
    DRAW_TRUMPS = auto()
    CASH = auto()
    LEAD = auto()
    FEED_PARTNER = auto()
    CUT = auto()
    TAKE_IT = auto()
    HOLD_BACK = auto()
    GIVE_NOTHING = auto()


class Puzzle(NamedTuple):
    preset: str
    deck: str
    moves: str  # so far
    answers: str  # the best card, and any that always does the same
    theme: str
    rating: int  # before anyone has tried it
    layouts: int  # of the hidden cards, that fit what the seat has seen
    better_in: int  # how many of them, against the next best card
    gain: float  # in the gap between the teams' game points, on average over them

    @property
    def key(self) -> str:
        """It depends on the position alone, so results outlast a new collection."""
        return sha256(f"{self.preset} {self.deck} {self.moves}".encode()).hexdigest()[:10]

    def hand(self) -> Hand:
        hand = Hand.dealt(PRESETS[self.preset], DEALER, self.deck.split())
        for move in self.moves.split():
            assert hand.turn is not None
            hand = hand.after(hand.turn, move)
        return hand

    def view(self) -> SeatView:
        hand = self.hand()
        assert hand.turn is not None
        return seat_view(hand, hand.turn)

    def is_solved_by(self, card: Card) -> bool:
        return card in self.answers.split()


@cache
def collection() -> dict[str, Puzzle]:
    """By key. It is read at the first visit to a puzzle, and not at the start."""
    rows = (line.split("\t") for line in FILE.read_text().splitlines())
    kinds = Puzzle.__annotations__.values()
    puzzles = (Puzzle._make(kind(field) for kind, field in zip(kinds, row, strict=True)) for row in rows)
    return {puzzle.key: puzzle for puzzle in puzzles}


def write(puzzles: Iterable[Puzzle], path: Path) -> None:
    path.write_text("".join("\t".join(map(str, puzzle)) + "\n" for puzzle in puzzles))
