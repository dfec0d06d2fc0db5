"""A hand in play, with all four seats' cards: which may be played, and what playing one does."""

from typing import Annotated, Any

from ...rules import Rules
from ...rules.scoring import LAST_TRICK
from .bits import ACE, BEATING, EVERY_CARD, POINTS, SEVENS, SUIT
from .jit import compiled, record

_OPTIONS = (
    *("overtrump_partner", "undertrump", "ekka", "decide_on_totals", "baloot_to_winners"),
    *("four_voids_baloot", "kaboot_multiplied", "reverse_kaboot", "doubling"),
)
(
    OVERTRUMP_PARTNER, UNDERTRUMP, EKKA, DECIDE_ON_TOTALS, BALOOT_TO_WINNERS,
    FOUR_VOIDS_BALOOT, KABOOT_MULTIPLIED, REVERSE_KABOOT, DOUBLING, LOCKED,
) = (1 << place for place in range(len(_OPTIONS) + 1))  # fmt: skip

NOBODY = -1
TAHREEB, TANFEER = 1, 2  # a discard on partner's trick, and one on an opponent's

Table = Annotated[
    Any,
    record(
        hands=("i8", 4),
        rules="i8",  # the flags above
        face_up="i8",
        trump="i8",
        buyer="i8",
        taker="i8",
        level="i8",
        projects=("i8", 2),  # by team, the card points of those that count
        shown=("i8", 4),  # by seat, their cards
        baloot="i8",  # a seat, or NOBODY
        played="i8",  # how many cards
        live="i8",  # the cards still in hands
        turn="i8",
        lead="i8",  # the first card of this trick
        best="i8",  # the card that is winning it
        winner="i8",  # and that card's seat
        stake="i8",  # its card points so far
        points=("i8", 2),
        took="i8",  # a bit for each team that has taken a trick
        denied=("i8", 4),  # by seat, the cards that its play shows it not to hold
        opener=("i1", 4),  # by suit, the seat that first led it
        discards=("i1", (4, 4)),  # by seat and suit
        spent=("i8", 4),  # by seat, the cards that it has played
        leads="i8",  # the cards that were led
        thrown=("i8", 4),  # by seat, its latest discard of each suit on partner's tricks
        asks=("i8", 4),  # by seat, the suits that it has asked for, as all their cards
    ),
]


def flags_of(rules: Rules) -> int:
    return sum(getattr(rules, option) << place for place, option in enumerate(_OPTIONS))


@compiled
def clear(table: Table) -> None:
    """Back to before the first card."""
    table.played = table.turn = table.stake = table.took = table.lead = table.best = table.winner = 0
    table.live, table.leads = EVERY_CARD, 0
    for seat in range(4):
        table.points[seat & 1] = table.denied[seat] = 0
        table.spent[seat] = table.thrown[seat] = table.asks[seat] = 0
        table.opener[seat] = NOBODY
        for suit in range(4):
            table.discards[seat, suit] = 0


@compiled
def duties(
    rules: int, trump: int, place: int, lead: int, best: int, partners: bool, live: int
) -> tuple[int, int, int]:
    """Three sets of cards. A seat must play from the first of them that it can, and failing all, any card.

    `place` is how many cards the trick has, and `partners` whether partner is winning it.
    """
    trumps, led = SUIT[trump], SUIT[lead >> 3]
    if place == 0:
        return ~trumps if rules & LOCKED else 0, 0, 0
    higher = BEATING[trump, best] & trumps
    if led == trumps:
        return higher if rules & OVERTRUMP_PARTNER or not partners else 0, trumps, 0
    if partners:
        no_ekka = BEATING[trump, lead] & led & live
        return led, trumps if rules & EKKA and place == 2 and no_ekka else 0, 0
    return led, higher, trumps if rules & UNDERTRUMP else 0


@compiled
def duties_now(table: Table) -> tuple[int, int, int]:
    partners = table.winner == table.turn ^ 2
    return duties(table.rules, table.trump, table.played & 3, table.lead, table.best, partners, table.live)


@compiled
def allowed(hand: int, duty: tuple[int, int, int]) -> int:
    return hand & duty[0] or hand & duty[1] or hand & duty[2] or hand


@compiled
def legal(table: Table) -> int:
    return allowed(table.hands[table.turn], duties_now(table))


@compiled
def would_ask(table: Table, card: int) -> bool:
    """Whether a discard on partner's trick asks for its suit: an Ace, or low and then high."""
    earlier = table.thrown[table.turn] & SUIT[card >> 3]
    return bool(card & 7 == ACE or 0 < earlier < 1 << card or earlier & SEVENS << ACE)


@compiled
def play(table: Table, card: int) -> None:
    seat, suit, bit = table.turn, card >> 3, 1 << card
    for duty in duties_now(table):
        if duty & bit:
            break
        table.denied[seat] |= duty

    if table.played & 3 == 0:
        table.lead, table.best, table.winner = card, card, seat
        table.leads |= bit
        if table.opener[suit] == NOBODY:
            table.opener[suit] = seat
    elif BEATING[table.trump, table.best] & bit:
        table.best, table.winner = card, seat
    elif suit != table.lead >> 3:
        table.discards[seat, suit] |= TAHREEB if table.winner == seat ^ 2 else TANFEER
        if table.winner == seat ^ 2 and suit != table.trump:
            table.asks[seat] = table.asks[seat] & ~SUIT[suit] | SUIT[suit] * would_ask(table, card)
            table.thrown[seat] = table.thrown[seat] & ~SUIT[suit] | bit
    table.spent[seat] |= bit

    table.hands[seat] &= ~bit
    table.live &= ~bit
    table.stake += POINTS[table.trump, card]
    table.played += 1
    table.turn = seat + 1 & 3
    if table.played & 3 == 0:
        table.points[table.winner & 1] += table.stake + LAST_TRICK * (table.played == 32)
        table.took |= 1 << (table.winner & 1)
        table.turn, table.stake = table.winner, 0
