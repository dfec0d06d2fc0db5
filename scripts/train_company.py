"""Deals played by `normal`, `easy` and the yardstick, in the core's terms, for the networks to study."""

import json
from random import Random
from typing import NamedTuple

from benchmarks import yardstick
from engine.bots import Level, choose
from engine.bots.core.position import NUMBERS
from engine.bots.protocol import write_view
from engine.rules import CLASSIC, DECK, MAJLIS, SEATS, Hand, Rules, seat_view

PLAYERS = (
    *[lambda view: choose(view, Level.NORMAL)] * 2,
    lambda view: choose(view, Level.EASY),
    lambda view: yardstick.choose(json.loads(write_view(view))),
)


class Scripted(NamedTuple):
    rules: Rules
    face_up: int
    fives: list[int]
    twos: list[int]
    spares: list[int]
    moves: list[int]


def played_by_others(random: Random) -> Scripted:
    """Seat 3 deals, so seats are the core's own. A hand that nobody bought is dealt again."""
    hand = Hand.dealt(random.choice((CLASSIC, MAJLIS)), 3, random.sample(DECK, len(DECK)))
    players = random.choices(PLAYERS, k=4)
    while (seat := hand.turn) is not None:
        hand = hand.after(seat, players[seat](seat_view(hand, seat)))
    if not hand.tricks:
        return played_by_others(random)
    numbers, taker = NUMBERS[hand.deal.face_up[1]], hand.calls.contract.taker
    bits = [[1 << numbers[card] for card in cards] for cards in hand.deal.all_eight(taker)]
    spares = [bits[3 if seat == taker else seat][5] for seat in SEATS[:3]]
    fives, twos = [sum(held[:5]) for held in bits], [sum(held[6:]) for held in bits]
    moves = [numbers[token] for _seat, token in hand.moves]
    return Scripted(hand.rules, numbers[hand.deal.face_up], fives, twos, spares, moves)
