"""One hand, from the deal to its result. It accepts exactly the moves that it lists as legal."""

from collections.abc import Sequence
from typing import NamedTuple

from .calls import Calls
from .cards import DECK, POINTS, Card, pretty, strongest_first
from .deal import Deal, Holdings
from .presets import Rules
from .projects import Projects, find_projects
from .refusal import Reason, Refusal
from .scoring import LAST_TRICK, Result, Takings, score_hand
from .seats import Pair, Seat, Team, team_of
from .tricks import Trick, duty, is_ekka

Move = tuple[Seat, str]


def is_out_of_turn(move: str) -> bool:
    """Whether this is a kind of move that a seat may make when it is not its turn."""
    return move == "kawesh"


class Hand(NamedTuple):
    """Holds every card, so it never leaves the server: see `view.SeatView`."""

    deal: Deal
    calls: Calls
    held: Holdings
    moves: tuple[Move, ...] = ()
    projects: Projects | None = None  # known once all eight cards are out
    tricks: tuple[Trick, ...] = ()  # the finished ones
    trick: Trick | None = None  # the one being played
    result: Result | None = None

    @classmethod
    def dealt(cls, rules: Rules, dealer: Seat, deck: Sequence[Card], score: Pair = (0, 0)) -> "Hand":
        if sorted(deck) != sorted(DECK):
            raise ValueError("a deck holds each of the 32 cards once")
        deal = Deal(dealer, tuple(deck))
        return cls(deal, Calls.open(rules, score, dealer, deal.face_up), deal.first_five())

    @property
    def rules(self) -> Rules:
        return self.calls.rules

    @property
    def turn(self) -> Seat | None:
        if self.result:
            return None
        return self.trick.turn if self.trick else self.calls.waiting[0]

    def interruptions(self, seat: Seat) -> tuple[str, ...]:
        """The moves that `seat` may make now, whether or not it is its turn."""
        return () if self.result or self.trick or self._kawesh_refusal(seat) else ("kawesh",)

    def legal(self, seat: Seat) -> tuple[str, ...]:
        """The moves that `seat` may make now."""
        if self.result:
            return ()
        if self.trick:
            return tuple(self._duty(seat)[0]) if seat == self.trick.turn else ()
        calls = self.calls.offered() if seat == self.turn else ()
        return calls + self.interruptions(seat)

    def after(self, seat: Seat, move: str) -> "Hand":
        """The hand after a move. Raises `Refusal` if the move is not legal."""
        if self.result:
            raise Refusal(Reason.HAND_OVER, seat)
        if move == "kawesh":
            if refusal := self._kawesh_refusal(seat):
                raise refusal
            return self._replace(moves=(*self.moves, (seat, move)), result=Result("kawesh"))
        if seat != self.turn:
            raise Refusal(Reason.NOT_YOUR_TURN, seat, turn=self.turn)
        return self._played(seat, move, self.trick) if self.trick else self._called(seat, move)

    def _kawesh_refusal(self, seat: Seat) -> Refusal | None:
        if not self.rules.kawesh:
            return Refusal(Reason.NO_KAWESH_HERE, seat)
        if not (self.calls.question and self.calls.question.is_bidding):
            return Refusal(Reason.KAWESH_TOO_LATE, seat)
        if any(call.seat == seat and call.token != "pass" for call in self.calls.made):
            return Refusal(Reason.KAWESH_AFTER_BID, seat)
        if strong := [card for card in self.held[seat] if card[0] not in "789"]:
            return Refusal(Reason.KAWESH_TOO_STRONG, seat, card=strong[0])
        return None

    def _called(self, seat: Seat, move: str) -> "Hand":
        if move not in (offered := self.calls.offered()):
            said = pretty(move) if move in DECK else move
            raise Refusal(Reason.CALL_NOT_OFFERED, seat, move=said, calls=offered)
        calls = self.calls.after(move)
        hand = self._replace(calls=calls, moves=(*self.moves, (seat, move)))
        if calls.question:
            return hand
        if calls.contract is None:
            return hand._replace(result=Result("passed"))
        held = self.deal.all_eight(calls.contract.taker)
        projects = find_projects(self.rules, held, self.deal.dealer, calls.contract.trump)
        return hand._replace(held=held, projects=projects, trick=Trick(calls.order[0]))

    def _duty(self, seat: Seat) -> tuple[list[Card], Reason]:
        assert self.calls.contract
        assert self.trick
        return duty(self.calls.rules, self.calls.contract, self.trick, self.held[seat])

    def _card_refusal(self, seat: Seat, card: Card, trick: Trick) -> Refusal:
        assert self.calls.contract
        if card not in DECK:
            return Refusal(Reason.CALLS_ARE_OVER, seat)
        if card not in self.held[seat]:
            return Refusal(Reason.NOT_HELD, seat, move=pretty(card))
        legal, reason = self._duty(seat)
        if reason is Reason.MUST_OVERTRUMP and trick.cards[0][1] == legal[0][1] != card[1]:
            reason = Reason.MUST_FOLLOW  # the plainer of the two faults
        return Refusal(reason, seat, card=strongest_first(legal, self.calls.contract.trump)[0])

    def _played(self, seat: Seat, card: Card, trick: Trick) -> "Hand":
        if card not in self._duty(seat)[0]:
            raise self._card_refusal(seat, card, trick)
        assert self.calls.contract
        trump = self.calls.contract.trump
        held = list(self.held)
        place = held[seat].index(card)
        held[seat] = held[seat][:place] + held[seat][place + 1 :]

        ekka = trick.ekka if trick.cards else self.rules.ekka and is_ekka(card, trump, self.tricks)
        tricks, trick = self.tricks, Trick(trick.leader, (*trick.cards, card), ekka)
        if len(trick.cards) == 4:
            tricks, trick = (*tricks, trick), Trick(trick.winner(trump))
        moves = (*self.moves, (seat, card))
        hand = Hand(self.deal, self.calls, tuple(held), moves, self.projects, tricks, trick)
        if len(tricks) < 8:
            return hand
        return hand._replace(trick=None, result=score_hand(self.rules, hand._takings()))

    def _takings(self) -> Takings:
        contract, projects = self.calls.contract, self.projects
        assert contract
        assert projects
        winners = [team_of(trick.winner(contract.trump)) for trick in self.tricks]
        points = [0, 0]
        for team, trick in zip(winners, self.tricks, strict=True):
            points[team] += sum(map(POINTS[contract.trump].__getitem__, trick.cards))
        points[winners[-1]] += LAST_TRICK

        def kinds(team: Team) -> tuple[str, ...]:
            return tuple(project.kind for project in projects.counted[team] + projects.counted[team + 2])

        return Takings(
            contract,
            card_points=(points[0], points[1]),
            last_trick=winners[-1],
            projects=(kinds(0), kinds(1)),
            baloot=None if projects.baloot is None else team_of(projects.baloot),
            kaboot=winners[0] if len(set(winners)) == 1 else None,
            first_bought_on_ace=contract.buyer == self.calls.order[0] and self.deal.face_up[0] == "A",
        )
