"""What the seat to play can see of a table, as facts for the network. It reads no other hand."""

import numpy as np

from .bits import BEATING, KING, NO_TRUMP, QUEEN, SEVENS, STRENGTH, SUIT, highest, lowest, size
from .jit import compiled
from .network import GENERAL, HOKM, SUN, Learned, Mind, Rows, forget, judge, note
from .table import EKKA, LOCKED, NOBODY, Table

_rows = Rows()
# Of a suit, each first by whether it is trumps. Seats are counted on from the seat to play.
_CARD = _rows(2, 8, 5)  # strength; its seat, or 4 if unknown
_TOP_FIVE = _rows(2, 64)  # which of the top live cards are held
_LENGTHS = _rows(2, 6, 8)  # held; out
_VOIDS = _rows(2, 8)
_DENY_TOP = _rows(8)  # the seats that cannot hold the best trump that is out
_OPENER = _rows(2, 4)
_DISCARDS = _rows(4, 4)  # seat; kind
_LED = _rows(2, 4)  # cards in the trick
_BEST = _rows(2, 8, 2)  # the winning card's strength; whether it is partner's
# Of the whole position.
_TRICK = _rows(4, 4, 2)  # cards in it; who is winning; whether with a master
_STAKE = _rows(8, 2)
_BUYER = _rows(4, 2)  # whether by Ashkal
_MASTERS = _rows(8, 6)  # tricks gone; plain masters held
_TRUMPS = _rows(5, 6)  # held; out
_KABOOT = _rows(2, 4)  # whether buying; which teams have a trick
_LEAD = _rows(2, 25)  # whether buying; card points ahead
_TERMS = _rows(2, 3)  # the preset; plain, doubled or locked
# Of a card that may be played.
_RANK = _rows(2, 8)
_ROLE = _rows(2, 3, 2, 2)  # whether it would be winning; higher cards out; lowest held; highest held

# Of a suit again: what its play has told.
_SPENT = _rows(2, 8, 4, 2)  # strength; who played it; whether as a lead
_ASKS = _rows(4)

#: By whether a suit is trumps: its holding with the bits in order of strength.
_IN_ORDER = np.array(
    [
        [
            sum(1 << STRENGTH[trump, rank] for rank in range(8) if holding >> rank & 1)
            for holding in range(256)
        ]
        for trump in (NO_TRUMP, 0)
    ],
    np.uint8,
)


@compiled
def _note_suit(mind: Mind, table: Table, suit: int) -> int:
    """Returns how many masters are held in it."""
    seat, kind = table.turn, int(suit == table.trump)

    def holding(cards: int) -> int:
        return int(_IN_ORDER[kind, cards >> 8 * suit & 255]) & 255

    mine, live = holding(table.hands[seat]), holding(table.live)
    out = live & ~mine
    top_out = 1 << highest(out) if out else 0
    voids = deny_top = placed = 0
    for step in range(1, 4):
        other = seat + step & 3
        possible = out & ~holding(table.denied[other])
        voids, deny_top = 2 * voids + (possible == 0), 2 * deny_top + (possible & top_out == 0)
        if table.discards[other, suit]:
            note(mind, suit, _DISCARDS[step, table.discards[other, suit]])
        seen = table.shown[other] * (table.played > 3) | (other == table.taker) << table.face_up
        known = holding(seen) & out
        placed |= known
        while known:
            note(mind, suit, _CARD[kind, lowest(known), step])
            known &= known - 1

    for step in range(4):
        spent, leads = holding(table.spent[seat + step & 3]), holding(table.leads)
        while spent:
            note(mind, suit, _SPENT[kind, lowest(spent), step, leads >> lowest(spent) & 1])
            spent &= spent - 1
        if table.asks[seat + step & 3] & SUIT[suit]:
            note(mind, suit, _ASKS[step])
    top_five = 1
    while live:
        card = highest(live)
        live ^= 1 << card
        held = mine >> card & 1
        top_five = 2 * top_five + held if top_five < 32 else top_five
        if not placed >> card & 1:
            note(mind, suit, _CARD[kind, card, 4 - 4 * held])
    note(mind, suit, _TOP_FIVE[kind, top_five])
    note(mind, suit, _LENGTHS[kind, min(size(mine), 5), min(size(out), 7)])
    note(mind, suit, _VOIDS[kind, voids])
    if kind:
        note(mind, suit, _DENY_TOP[deny_top])
        note(mind, GENERAL, _TRUMPS[min(size(mine), 4), min(size(out), 5)])
    if table.opener[suit] != NOBODY:
        note(mind, suit, _OPENER[kind, table.opener[suit] - seat & 3])
    return int(size(mine & -top_out if out else mine))


@compiled
def _note_trick(mind: Mind, table: Table) -> None:
    place, winner, suit = table.played & 3, table.winner - table.turn & 3, table.best >> 3
    higher = BEATING[table.trump, table.best] & SUIT[suit] & table.live & ~table.hands[table.turn]
    note(mind, table.lead >> 3, _LED[int(table.lead >> 3 == table.trump), place])
    note(mind, suit, _BEST[int(suit == table.trump), STRENGTH[table.trump, table.best], int(winner == 2)])
    note(mind, GENERAL, _TRICK[place, winner, int(higher == 0)])
    note(mind, GENERAL, _STAKE[min(table.stake + 3 >> 2, 7), int(winner == 2)])


@compiled
def _note_standing(mind: Mind, table: Table) -> None:
    us, buyer = table.turn & 1, table.buyer - table.turn & 3
    ahead = table.points[us] - table.points[1 - us]
    if table.played > 3:
        ahead += table.projects[us] - table.projects[1 - us]
    pair_gone = not table.live & SUIT[table.trump] & (SEVENS << KING | SEVENS << QUEEN)
    if table.baloot == table.turn or (table.baloot != NOBODY and pair_gone):
        ahead += 20 if table.baloot & 1 == us else -20
    note(mind, GENERAL, _BUYER[buyer, int(table.buyer != table.taker)])
    note(mind, GENERAL, _KABOOT[buyer & 1, (table.took >> us & 1) + 2 * (table.took >> 1 - us & 1)])
    note(mind, GENERAL, _LEAD[buyer & 1, min(max(ahead + 125, 0) // 10, 24)])
    note(mind, GENERAL, _TERMS[int(table.rules & EKKA > 0), (table.level > 1) + (table.rules & LOCKED > 0)])


@compiled
def judge_cards(learned: Learned, mind: Mind, table: Table, cards: int) -> int:
    """Fills in the worth of some cards of the seat to play, and returns the best."""
    forget(mind)
    masters = 0
    for suit in range(4):
        masters += _note_suit(mind, table, suit) * (suit != table.trump)
    note(mind, GENERAL, _MASTERS[table.played >> 2, min(masters, 5)])
    _note_standing(mind, table)
    winning = cards
    if table.played & 3:
        _note_trick(mind, table)
        winning = BEATING[table.trump, table.best]

    hand, rest = table.hands[table.turn], cards
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        suit = SUIT[card >> 3]
        higher = BEATING[table.trump, card] & suit & table.live
        is_lowest, is_highest = hand & suit & ~higher == 1 << card, higher & hand == 0
        role = _ROLE[winning >> card & 1, min(size(higher & ~hand), 2), int(is_lowest), int(is_highest)]
        mind.traits[card, 0] = _RANK[int(card >> 3 == table.trump), STRENGTH[table.trump, card]]
        mind.traits[card, 1] = role
    return judge(learned, SUN if table.trump == NO_TRUMP else HOKM, mind, cards)
