"""A place in a replay, as its address gives it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlencode

from engine.rules import Seat
from games.core.finished import FinishedMatch


class Place(NamedTuple):
    hand: int  # from 1
    move: int  # how many have been made; one more than all of them is the score sheet
    seat: Seat  # at the bottom
    open: bool = True  # or only that seat's cards

    @property
    def query(self) -> str:
        cards = "open" if self.open else "own"
        return "?" + urlencode({"hand": self.hand, "move": self.move, "seat": self.seat, "cards": cards})


def read_place(asked: Mapping[str, object], finished: FinishedMatch, own_seat: Seat | None) -> Place:
    """A link that has been cut short or mistyped leads to the nearest place."""

    def number(name: str, least: int, most: int, default: int) -> int:
        with suppress(ValueError):
            default = int(str(asked.get(name)))
        return max(least, min(most, default))

    hand = number("hand", 1, len(finished.hands), 1)
    move = number("move", 0, len(finished.hands[hand - 1].entries) + 1, 0)
    return Place(hand, move, number("seat", 0, 3, own_seat or 0), asked.get("cards") != "own")
