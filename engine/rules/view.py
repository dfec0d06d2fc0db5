"""What one seat may know. Templates and bots get this and nothing else."""

from typing import NamedTuple

from .calls import Calls
from .cards import DECK, Card, Suit
from .contract import Contract
from .hand import Hand, Move
from .presets import Rules
from .scoring import Result
from .seats import SEATS, Seat
from .tricks import Trick


class SeatView(NamedTuple):
    """Built field by field, with no place for another seat's cards or the undealt ones."""

    seat: Seat
    cards: tuple[Card, ...]  # what this seat holds now
    legal: tuple[str, ...]
    turn: Seat | None
    calls: Calls  # also holds the rules, the score before this hand, and the face-up card
    moves: tuple[Move, ...]
    tricks: tuple[Trick, ...]
    trick: Trick | None
    announced: tuple[tuple[str, ...], ...]  # by seat: sira, 50, 100, 400, baloot
    shown: tuple[tuple[tuple[Card, ...], ...], ...]  # by seat: the cards of each counted project
    result: Result | None
    # In free play.
    clean: tuple[Card, ...] = ()  # the legal cards that are no foul
    claimer: Seat | None = None
    laid_open: tuple[tuple[Card, ...], ...] = ()  # by seat, after a Sawa

    @property
    def rules(self) -> Rules:
        return self.calls.rules

    @property
    def dealer(self) -> Seat:
        return self.calls.order[3]

    @property
    def contract(self) -> Contract | None:
        return self.calls.contract

    @property
    def trump(self) -> Suit | None:
        return self.calls.contract.trump if self.calls.contract else None

    @property
    def every_trick(self) -> tuple[Trick, ...]:
        return (*self.tricks, self.trick) if self.trick else self.tricks

    @property
    def is_closing(self) -> bool:
        return bool(self.tricks) and not (self.trick or self.result)

    def owners(self) -> dict[Card, Seat]:
        """During play, whom the cards that everyone has seen were dealt to."""
        assert self.contract
        owners = {card: seat for seat in SEATS for project in self.shown[seat] for card in project}
        owners |= {card: seat for seat, cards in enumerate(self.laid_open) for card in cards}
        owners |= {card: seat for trick in self.every_trick for seat, card in trick.plays()}
        return {self.calls.face_up: self.contract.taker} | owners

    def could_hold(self, *, trusting: bool = True) -> dict[Seat, set[Card]]:
        """During play, what each other seat might hold. `trusting` takes it that they all followed suit."""
        tricks, owners = self.every_trick, self.owners()
        unseen = set(DECK).difference(self.cards, *(trick.cards for trick in tricks))
        discards = ((s, t.cards[0][1]) for t in tricks for s, card in t.plays() if card[1] != t.cards[0][1])
        voids = set(discards) if trusting else set()
        return {
            seat: {card for card in unseen if owners.get(card, seat) == seat and (seat, card[1]) not in voids}
            for seat in SEATS
            if seat != self.seat
        }


def seat_view(hand: Hand, seat: Seat) -> SeatView:
    counted = hand.projects.counted if hand.projects and hand.tricks else ((),) * 4
    return SeatView(
        seat=seat,
        cards=hand.held[seat],
        legal=hand.legal(seat),
        turn=hand.turn,
        calls=hand.calls,
        moves=hand.moves,
        tricks=hand.tricks,
        trick=hand.trick,
        announced=tuple(_announced(hand, other) for other in SEATS),
        shown=tuple(tuple(project.cards for project in projects) for projects in counted),
        result=hand.result,
        clean=hand.clean(seat) if hand.rules.free_play else (),
        claimer=hand.claimer,
        laid_open=() if hand.claimer is None else hand.held,
    )


def public_view(hand: Hand) -> SeatView:
    """What a spectator may know: the table from seat 0's side, without its cards or its choices."""
    return seat_view(hand, 0)._replace(cards=(), legal=(), clean=())


def _announced(hand: Hand, seat: Seat) -> tuple[str, ...]:
    """Projects are announced with a seat's first card or its `declare`, and Baloot with its second card."""
    if hand.projects is None or (len(hand.held[seat]) == 8 and not hand.rules.free_play):
        return ()
    kinds = tuple(project.kind for project in hand.projects.held[seat])
    if hand.projects.baloot == seat and hand.calls.contract:
        trump = hand.calls.contract.trump
        if not any(card[0] in "KQ" and card[1] == trump for card in hand.held[seat]):
            return (*kinds, "baloot")
    return kinds
