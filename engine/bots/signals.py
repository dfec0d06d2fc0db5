"""What discards say.

On partner's trick (tahreeb), one discard refuses its suit, and low then high asks for it. So does an Ace
(barqiya), which promises the rest. On an opponent's trick (tanfeer), a discard shows strength in its suit.
"""

from collections.abc import Iterable
from enum import Enum, auto

from ..rules import Card, Seat, SeatView, Suit, Trick, partner_of
from ..rules.cards import STRENGTH
from .counting import Count


class Signal(Enum):
    ASKS = auto()
    SHOWS_STRENGTH = auto()
    REFUSES = auto()


def signals(tricks: Iterable[Trick], seat: Seat, trump: Suit | None) -> dict[Suit, Signal]:
    """What a seat has said of each suit that it has discarded, since that suit's last trick."""
    said: dict[Suit, Signal] = {}
    thrown: dict[Suit, Card] = {}  # the latest on partner's tricks
    for trick in tricks:
        if len(trick.cards) == 4:
            said.pop(trick.cards[0][1], None)
        place = (seat - trick.leader) % 4
        if place >= len(trick.cards) or (card := trick.cards[place])[1] in (trick.cards[0][1], trump):
            continue
        suit = card[1]
        if Trick(trick.leader, trick.cards[:place]).winner(trump) != partner_of(seat):
            said.setdefault(suit, Signal.SHOWS_STRENGTH)
            continue
        last = thrown.get(suit, card)
        asks = "A" in (card[0], last[0]) or STRENGTH[None][card] > STRENGTH[None][last]
        said[suit] = Signal.ASKS if asks else Signal.REFUSES
        thrown[suit] = card
    return said


def partners_signals(view: SeatView) -> dict[Suit, Signal]:
    assert view.trick
    return signals((*view.tricks, view.trick), partner_of(view.seat), view.trump)


def said_by(count: Count, card: Card) -> Signal | None:
    """What a card would say of its suit if it were added to the trick now. Only a discard says anything."""
    if card[1] in (count.trick.cards[0][1], count.trump):
        return None
    trick = count.trick._replace(cards=(*count.trick.cards, card))
    return signals((*count.view.tricks, trick), count.view.seat, count.trump).get(card[1])
