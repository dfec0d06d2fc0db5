"""What discards say.

On partner's trick (tahreeb), one discard refuses its suit, and low then high asks for it. So does an Ace
(barqiya), which promises the rest. On an opponent's trick (tanfeer), a discard asks for its suit.
"""

from collections.abc import Iterable

from ..rules import Card, Seat, SeatView, Suit, Trick, partner_of
from ..rules.cards import STRENGTH

ASKS, REFUSES = True, False


def signals(tricks: Iterable[Trick], seat: Seat, trump: Suit | None) -> dict[Suit, bool]:
    """For each suit that a seat has discarded, whether it asks for it."""
    said: dict[Suit, bool] = {}
    thrown: dict[Suit, Card] = {}  # the latest on partner's tricks
    for trick in tricks:
        place = (seat - trick.leader) % 4
        if place >= len(trick.cards) or (card := trick.cards[place])[1] in (trick.cards[0][1], trump):
            continue
        suit = card[1]
        if Trick(trick.leader, trick.cards[:place]).winner(trump) != partner_of(seat):
            said.setdefault(suit, ASKS)
            continue
        last = thrown.get(suit, card)
        said[suit] = "A" in (card[0], last[0]) or STRENGTH[None][card] > STRENGTH[None][last]
        thrown[suit] = card
    return said


def partners_signals(view: SeatView) -> dict[Suit, bool]:
    assert view.trick
    return signals((*view.tricks, view.trick), partner_of(view.seat), view.trump)
