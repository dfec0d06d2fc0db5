"""Where each card of the deck goes."""

from typing import NamedTuple

from .cards import Card
from .seats import SEATS, Seat, seats_after

Holdings = tuple[tuple[Card, ...], ...]  # each seat's cards

_FACE_UP = 20


class Deal(NamedTuple):
    dealer: Seat
    deck: tuple[Card, ...]

    @property
    def face_up(self) -> Card:
        return self.deck[_FACE_UP]

    def first_five(self) -> Holdings:
        """Three cards each, then two each."""
        places = [(seat - self.dealer - 1) % 4 for seat in SEATS]
        return tuple(self.deck[3 * p : 3 * p + 3] + self.deck[12 + 2 * p : 14 + 2 * p] for p in places)

    def all_eight(self, taker: Seat) -> Holdings:
        """The taker gets the face-up card and two more; the others get three."""
        held, dealt = list(self.first_five()), _FACE_UP + 1
        held[taker] += (self.face_up,)
        for seat in seats_after(self.dealer):
            count = 8 - len(held[seat])
            held[seat] += self.deck[dealt : dealt + count]
            dealt += count
        return tuple(held)
