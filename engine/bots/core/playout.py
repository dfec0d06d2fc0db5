"""Playing a hand out. Each seat makes the move that the network likes best, seeing only its own cards."""

from typing import Annotated, Any

from .auction import MOST_STEPS, Auction, Step, begin
from .bits import EVERY_CARD, distinct, draw, lowest
from .customs import call_favour, usual_call, usual_card
from .jit import compiled, record
from .network import Learned, Mind
from .scoring import game_points
from .table import NOBODY, Table, legal, play

#: All 32 cards, as they lie while the calls are made.
Deal = Annotated[
    Any,
    record(
        fives=("i8", 4),
        twos=("i8", 4),
        spares=("i8", 3),  # an eighth card for each seat but the taker
        number="i8",
        favour=("f8", 4),  # by seat, for its calls in the latest playout
        # By last step of the calls: the number of the deal last played under it, and the points scored.
        played=("i8", MOST_STEPS),
        points=("i8", (MOST_STEPS, 2)),
    ),
]


@compiled
def choices(table: Table) -> int:
    return distinct(legal(table), table.live | (table.played & 3 > 0) << table.best, table.trump)


@compiled
def play_out(learned: Learned, mind: Mind, table: Table) -> None:
    while table.live:
        cards = choices(table)
        play(table, usual_card(learned, mind, table, cards) if cards & cards - 1 else lowest(cards))


@compiled
def shuffle(deal: Deal, face_up: int, seat: int, five: int) -> None:
    """Deals anew, around one seat's five cards."""
    pile = EVERY_CARD & ~five & ~(1 << face_up)
    for other in range(4):
        deal.fives[other] = five if other == seat else draw(pile, 5)
        pile &= ~deal.fives[other]
        deal.twos[other] = draw(pile, 2)
        pile &= ~deal.twos[other]
    for other in range(3):
        deal.spares[other] = draw(pile, 1)
        pile &= ~deal.spares[other]
    deal.number += 1


@compiled
def pick_up(table: Table, deal: Deal, end: Step) -> None:
    """Gives out the rest of the deal. It changes little with the taker, so calls are compared fairly."""
    for seat in range(4):
        eighth = 1 << table.face_up if seat == end.taker else deal.spares[seat if seat < 3 else end.taker]
        table.hands[seat] = deal.fives[seat] | deal.twos[seat] | eighth
    begin(table, end)


@compiled
def call_out(
    learned: Learned, mind: Mind, table: Table, auction: Auction, deal: Deal, step: int
) -> tuple[int, int]:
    """The game points of a deal, from a step of its calls onward."""
    for seat in range(4):
        deal.favour[seat] = 0
    while auction[step].seat != NOBODY:
        asked = auction[step]
        call = usual_call(learned, mind, table, asked, deal.fives[asked.seat])
        deal.favour[asked.seat] += call_favour(learned, table, asked, deal.fives[asked.seat], call)
        step = asked.after[call]
    if auction[step].buyer == NOBODY:
        return 0, 0
    if deal.played[step] != deal.number:
        pick_up(table, deal, auction[step])
        play_out(learned, mind, table)
        deal.played[step] = deal.number
        deal.points[step, 0], deal.points[step, 1] = game_points(table)
    return deal.points[step, 0], deal.points[step, 1]
