"""A seat's view in the core's own terms."""

from collections.abc import Iterable

from ...rules import Card, Seat, SeatView
from ...rules.calls import SUN_DOUBLE_SCORE
from ...rules.cards import SUITS
from ...rules.projects import CARD_POINTS
from ..free_play import trusts
from ..signals import Signal, partners_signals
from .auction import CALL_NUMBERS, auction_of, begin, step_of
from .bits import CARDS, EVERY_CARD, distinct
from .guessing import UNTOLD, Knowledge
from .jit import blank
from .table import Table, flags_of, play

#: By the face-up card's suit: the number of every move, when that suit trades places with the first.
NUMBERS = {
    suit: {
        **{card: number ^ 8 * turn for number, card in enumerate(CARDS)},
        **{call: number ^ 8 * turn * (number % 8 == 7) for call, number in CALL_NUMBERS.items()},
    }
    for turn, suit in enumerate(SUITS)
}


class Position:
    """`table` holds only the cards whose place the seat knows."""

    def __init__(self, view: SeatView) -> None:
        self.view, calls = view, view.calls
        self.numbers = NUMBERS[calls.face_up[1]]
        #: The scores of first's team and of the other.
        self.score = calls.score[calls.order[0] % 2], calls.score[calls.order[1] % 2]
        first, other = (view.rules.doubling and score > SUN_DOUBLE_SCORE for score in self.score)
        self.auction = auction_of(view.rules, calls.face_up[0] == "A", (first > other, other > first))

        self.table, self.knowledge = blank(Table), blank(Knowledge)
        self.table.rules, self.table.face_up = flags_of(view.rules), self.numbers[calls.face_up]
        self.knowledge.seat = self.seat = self._place(view.seat)
        self.knowledge.placed[self.seat] = self._bits(view.cards)
        self._hear_calls()
        if view.trick:
            self._watch_play()
            self._read_signals()
            if not trusts(view):
                self.distrust()

    def distrust(self) -> None:
        self.knowledge.lawless, self.knowledge.possible = True, EVERY_CARD
        self.knowledge.possible[self.seat] = 0
        self.knowledge.announced[:] = UNTOLD

    def stand_ins(self, moves: Iterable[str]) -> dict[str, int]:
        """The number to search for each move. Twins, such as a Seven and an Eight, share one."""
        if not self.view.trick:
            return {move: self.numbers[move] for move in moves}
        table, cards = self.table, list(moves)
        live = table.live | bool(self.view.trick.cards) << table.best
        kept = distinct(self._bits(cards), live, table.trump)
        return {card: (kept & (2 << self.numbers[card]) - 1).bit_length() - 1 for card in cards}

    def _place(self, seat: Seat) -> int:
        return self.view.calls.order.index(seat)

    def _bits(self, cards: Iterable[Card]) -> int:
        return sum(1 << self.numbers[card] for card in set(cards))

    def _hear_calls(self) -> None:
        calls = [self.numbers[call.token] for call in self.view.calls.made]
        steps, after = [0], self.auction["after"]
        for call in calls:
            steps.append(after[steps[-1], call])
        self.knowledge.call_count = len(calls)
        self.knowledge.calls[: len(calls)], self.knowledge.steps[: len(steps)] = calls, steps

    def _watch_play(self) -> None:
        view, knowledge, table = self.view, self.knowledge, self.table
        assert view.contract
        assert view.trick
        placed, announced = knowledge.placed, knowledge.announced
        plays = [play for trick in (*view.tricks, view.trick) for play in trick.plays()]
        announced[:] = UNTOLD
        for seat in {seat for seat, _ in plays} - {view.seat}:
            told = sorted(CARD_POINTS.get(kind, 0) for kind in view.announced[seat])
            announced[self._place(seat)] = [0, 0, *told][:-3:-1]
        for place, seat in enumerate(view.calls.order):
            knowledge.shown[place] = shown = self._bits(card for cards in view.shown[seat] for card in cards)
            placed[place] |= shown | self._bits(card for player, card in plays if player == seat)

        buyer = self._place(view.contract.buyer)
        trump = view.trump and SUITS[self.numbers["7" + view.trump] >> 3]
        contract = view.contract._replace(buyer=buyer, trump=trump)
        knowledge.contract = step_of(view.calls._replace(contract=contract), [0] * 32)
        if not any(placed >> table.face_up & 1):
            placed[contract.taker] |= 1 << table.face_up

        table.hands = placed
        begin(table, knowledge.contract)
        knowledge.card_count = len(plays)
        knowledge.cards[: len(plays)] = cards = [self.numbers[card] for _, card in plays]
        for card in cards:
            play(table, card)
        knowledge.possible = EVERY_CARD & ~table.denied
        knowledge.possible[self.seat] = 0

    def _read_signals(self) -> None:
        out = self.table.live & ~self.knowledge.placed[self.seat]
        for suit, signal in partners_signals(self.view).items():
            seven = self.numbers["7" + suit]
            cards = [card for card in range(seven, seven + 8) if out >> card & 1]
            best = 1 << max(cards) if cards else 0
            self.knowledge.asked |= best * (signal is Signal.ASKS)
            self.knowledge.refused |= best * (signal is Signal.REFUSES)
