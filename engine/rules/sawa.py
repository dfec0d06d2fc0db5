"""Sawa: the seat on lead claims every trick left, when its own view makes that certain.

Where the table polices the cards it is a shortcut. For free play's move, see `free_play`.
"""

from .cards import STRENGTH, SUITS, Card, strongest_first
from .hand import Hand, Move
from .seats import Seat
from .view import SeatView, seat_view


def sawa_leads(view: SeatView) -> list[Card] | None:
    """An order of leads that wins every trick left wherever the hidden cards lie, if one is found."""
    on_lead = view.trick is not None and not view.trick.cards and view.turn == view.seat
    if not on_lead or view.contract is None or len(view.cards) < 2:
        return None
    trump, strength = view.trump, STRENGTH[view.trump]
    mine = {suit: strongest_first((c for c in view.cards if c[1] == suit), trump) for suit in SUITS}
    trumps = mine[trump] if trump else []
    plain = [card for suit in SUITS if suit != trump for card in mine[suit]]
    trumps_drawn_first = 0 if view.contract.locked else len(trumps)

    for possible in view.could_hold(trusting=not view.rules.free_play).values():
        if plain and sum(card[1] == trump for card in possible) > trumps_drawn_first:
            return None
        for suit in SUITS:
            # A seat must follow, so it can keep its best card only while its others in the suit last.
            theirs = [strength[card] for card in possible if card[1] == suit]
            if any(strength[card] < max(theirs) for card in mine[suit][: len(theirs)]):
                return None
    return plain + trumps if view.contract.locked else trumps + plain


def sawa_moves(hand: Hand, seat: Seat) -> list[Move] | None:
    """The rest of the hand as ordinary moves, or None if `seat` has no Sawa."""
    leads = sawa_leads(seat_view(hand, seat))
    if leads is None:
        return None
    played = len(hand.moves)
    while (turn := hand.turn) is not None:
        # Every card goes to the claimer, so which legal one the others play changes nothing.
        hand = hand.after(turn, leads.pop(0) if turn == seat else hand.legal(turn)[0])
    return list(hand.moves[played:])
