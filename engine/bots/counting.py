"""Counting cards: which are still out, who may hold them, and so whether a card will hold a trick."""

from collections.abc import Iterable
from math import prod

from ..rules import Card, Seat, SeatView, Suit, Trick, partner_of, team_of
from ..rules.cards import POINTS, STRENGTH, SUITS, strongest_first
from ..rules.tricks import duty
from .free_play import trusts
from .style import HOKM, SUN


class Count:
    """What one seat can work out on its turn to play a card."""

    def __init__(self, view: SeatView) -> None:
        assert view.contract
        assert view.trick
        self.view, self.contract, self.trick, self.trump = view, view.contract, view.trick, view.trump
        self.points, self.strength = POINTS[self.trump], STRENGTH[self.trump]
        self.style = HOKM if self.trump else SUN
        self.partner = partner_of(view.seat)
        self.opponents = ((view.seat + 1) % 4, (view.seat + 3) % 4)  # the next to play comes first
        self.buying = team_of(view.seat) == team_of(self.contract.buyer)

        trusting = trusts(view)
        possible = view.could_hold(trusting=trusting)
        #: By suit and strongest first: this seat's cards, and those in the three other hands.
        self.mine = self._by_suit(view.cards)
        self.out = self._by_suit(set().union(*possible.values()))
        if trusting:
            self._strike_denied_trumps(possible)
        self._shares = {card: self._share_out(card, possible) for suit in SUITS for card in self.out[suit]}
        #: By seat, the chance that it still holds a trump.
        self.has_trump = {
            seat: self.holds(seat, self.out[self.trump]) if self.trump else 0 for seat in possible
        }

    def above(self, card: Card) -> list[Card]:
        """The higher cards of its suit in other hands."""
        return [other for other in self.out[card[1]] if self.strength[other] > self.strength[card]]

    def is_master(self, card: Card) -> bool:
        """Whether no other hand holds a higher card of its suit."""
        out = self.out[card[1]]
        return not out or self.strength[out[0]] < self.strength[card]

    def holds(self, seat: Seat, cards: Iterable[Card]) -> float:
        """The chance that `seat` holds at least one of some cards that are out."""
        none = 1.0
        for card in cards:
            none *= 1 - self._shares[card].get(seat, 0)
        return 1 - none

    def beats(self, seat: Seat, best: Card, led: Suit) -> float:
        """The chance that `seat` can beat the card that is winning a trick."""
        higher = self.holds(seat, self.above(best))
        if self.trump in (None, led):
            return higher
        void = 1 - self.holds(seat, self.out[led])
        return void * higher if best[1] == self.trump else higher + void * self.has_trump[seat]

    def stands(self, best: Card, led: Suit, against: Iterable[Seat]) -> float:
        """The chance that none of some seats can beat it."""
        return prod(1 - self.beats(seat, best, led) for seat in against)

    def partner_has_won(self) -> bool:
        """Whether partner is winning this trick, and no opponent still to play can take it away."""
        trick = self.trick
        if not trick.cards or trick.winner(self.trump) != self.partner:
            return False
        return len(trick.cards) == 3 or not self.beats(
            self.opponents[0], trick.best(self.trump), trick.cards[0][1]
        )

    def cuts(self, card: Card) -> bool:
        return bool(self.trick.cards) and card[1] == self.trump != self.trick.cards[0][1]

    def opener(self, suit: Suit) -> Seat | None:
        """The seat that first led a suit."""
        return next((trick.leader for trick in self.view.tricks if trick.cards[0][1] == suit), None)

    def _by_suit(self, cards: Iterable[Card]) -> dict[Suit, list[Card]]:
        suits: dict[Suit, list[Card]] = {suit: [] for suit in SUITS}
        for card in strongest_first(cards, self.trump):
            suits[card[1]].append(card)
        return suits

    def _strike_denied_trumps(self, possible: dict[Seat, set[Card]]) -> None:
        """A seat does not hold a trump that it would have had to play."""
        if self.trump is None:
            return
        for trick in (*self.view.tricks, self.trick):
            for place, (seat, card) in enumerate(trick.plays()):
                if seat == self.view.seat or trick.cards[0][1] == card[1] != self.trump:
                    continue
                before = Trick(trick.leader, trick.cards[:place], trick.ekka)
                for trump in possible[seat].intersection(self.out[self.trump]):
                    if card not in duty(self.view.rules, self.contract, before, (card, trump))[0]:
                        possible[seat].remove(trump)

    def _share_out(self, card: Card, possible: dict[Seat, set[Card]]) -> dict[Seat, float]:
        odds = {seat: 1 for seat, cards in possible.items() if card in cards}
        if self.contract.buyer in odds:
            odds[self.contract.buyer] = self._buyers_odds(card)
        total = sum(odds.values())
        return {seat: odd / total for seat, odd in odds.items()}

    def _buyers_odds(self, card: Card) -> int:
        """A buyer is likelier than another seat to hold the cards that one buys on."""
        if card[1] == self.trump:
            return 10 if card[0] == "J" else 2
        return 3 if self.trump is None and card[0] == "A" else 1
