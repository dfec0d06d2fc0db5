"""How a set's decks follow from its seed, and which of them are worth playing."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count
from random import Random

from engine.bots import Bot, rule_of_thumb
from engine.rules import DECK, MAJLIS, SEATS, Card, Hand, Seat, SeatView, seat_view

DEALS = 4
SEAT = 0  # the player's
TRIES = 4  # careless hands that are set beside the sound one
LEAST_SPREAD = 10  # game points between the best and the worst of them


def commitment_to(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()


def deck_of(seed: str, draw: int) -> list[Card]:
    return sorted(DECK, key=lambda card: sha256(f"{seed} {draw} {card}".encode()).digest())


def dealer_of(number: int) -> Seat:
    """The player speaks first in the first deal, and a place later in each of the others."""
    return -number % 4


def margin_of(hand: Hand) -> int:
    assert hand.result
    return hand.result.points[SEAT] - hand.result.points[1 - SEAT]


def draws_for(seed: str) -> Iterator[int]:
    """For each deal, the seed's next deck on which the player's choices matter."""
    draws = count(1)
    for number in range(1, DEALS + 1):
        yield next(n for n in draws if _matters(Hand.dealt(MAJLIS, dealer_of(number), deck_of(seed, n))))


def _matters(hand: Hand) -> bool:
    """Judged by the instant bot, since a challenge is dealt at a tap."""
    if any(hand.interruptions(seat) for seat in SEATS):  # a Kawesh would be a race
        return False
    while not (hand.trick or hand.result):
        assert hand.turn is not None
        hand = hand.after(hand.turn, rule_of_thumb(seat_view(hand, hand.turn)))
    if hand.result:
        return False
    random = Random(0)

    def careless(view: SeatView) -> str:
        return random.choice(sorted(view.legal))

    margins = [_played(hand, player) for player in (rule_of_thumb, *[careless] * TRIES)]
    return max(margins) - min(margins) >= LEAST_SPREAD and len(set(margins)) > 2


def _played(hand: Hand, player: Bot) -> int:
    while (seat := hand.turn) is not None:
        hand = hand.after(seat, (player if seat == SEAT else rule_of_thumb)(seat_view(hand, seat)))
    return margin_of(hand)
