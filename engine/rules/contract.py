"""What was bought, by whom, and at what stakes."""

from typing import Literal, NamedTuple

from .cards import Suit
from .seats import Seat, partner_of

Game = Literal["sun", "ashkal", "hokm"]

GAHWA = 5


class Contract(NamedTuple):
    game: Game
    buyer: Seat
    trump: Suit | None = None  # None in Sun, and in a Hokm whose suit is still to be named
    level: int = 1  # 2 Double, 3 Triple, 4 Four, 5 Gahwa
    locked: bool = False

    @property
    def taker(self) -> Seat:
        """Who gets the face-up card."""
        return partner_of(self.buyer) if self.game == "ashkal" else self.buyer
