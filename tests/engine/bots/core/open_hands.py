"""Between the rules' hands and the core's tables."""

from engine.bots.core.auction import begin
from engine.bots.core.position import Position
from engine.bots.core.table import play
from engine.rules import seat_view


def laid_open(hand):
    """The position of the seat to play, with every hand's cards put on its table."""
    position = Position(seat_view(hand, hand.turn))
    dealt, knowledge = hand.deal.all_eight(hand.calls.contract.taker), position.knowledge
    position.table.hands = [bits(position, dealt[seat]) for seat in hand.calls.order]
    begin(position.table, knowledge.contract)
    for card in knowledge.cards[: knowledge.card_count]:
        play(position.table, card)
    return position


def bits(position, cards):
    return sum(1 << position.numbers[card] for card in cards)


def by_team(hand, pair):
    """The core puts first's team first."""
    return tuple(pair[::-1] if hand.calls.order[0] % 2 else pair)
