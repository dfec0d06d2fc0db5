"""The calls: two rounds of bidding, then doubling. All of this is public, whatever the cards."""

from enum import StrEnum
from typing import NamedTuple

from .cards import SUITS, Card
from .contract import Contract
from .presets import Rules
from .seats import Pair, Seat, seats_after, team_of

SUN_DOUBLE_SCORE = 100

#: The calls that raise the stakes from each level.
_RAISES = {1: ("double", "double:locked"), 2: ("triple",), 3: ("four", "four:locked"), 4: ("gahwa",), 5: ()}
#: Every move that is not a card.
CALLS = (
    *("pass", "hokm", "sun", "ashkal", "kawesh"),
    *(f"hokm:{suit}" for suit in SUITS),
    *(call for calls in _RAISES.values() for call in calls),
)


class Question(StrEnum):
    BID = "bid"
    OVERCALL = "overcall"  # turn a Hokm into Sun?
    CONFIRM = "confirm"  # name the Hokm's suit, or switch to Sun?
    TAKE = "take"  # take an opponent's Sun (قبلك)?
    DOUBLE = "double"
    RAISE = "raise"  # between the buyer and the doubler

    @property
    def is_bidding(self) -> bool:
        return self not in (Question.DOUBLE, Question.RAISE)


class Call(NamedTuple):
    seat: Seat
    token: str
    question: Question
    round: int


class Calls(NamedTuple):
    rules: Rules
    score: Pair
    order: tuple[Seat, ...]  # first to fourth
    face_up: Card
    question: Question | None  # None once the calls are over
    waiting: tuple[Seat, ...]  # who is still to be asked the question, in order
    round: int = 1
    contract: Contract | None = None  # the call that stands so far
    made: tuple[Call, ...] = ()

    @classmethod
    def open(cls, rules: Rules, score: Pair, dealer: Seat, face_up: Card) -> "Calls":
        order = seats_after(dealer)
        return cls(rules, score, order, face_up, Question.BID, order)

    def offered(self) -> tuple[str, ...]:
        """What the seat now asked may answer."""
        match self.question:
            case Question.BID:
                plain = self.rules.confirm_hokm or self.round == 1
                return ("pass", *(("hokm",) if plain else self._suits()), "sun", *self._ashkal())
            case Question.OVERCALL:
                return ("pass", *self._turn_to_sun(), *self._ashkal())
            case Question.CONFIRM:
                return (*self._suits(), *self._turn_to_sun())
            case Question.TAKE:
                return ("pass", "sun")
            case Question.DOUBLE | Question.RAISE:
                return ("pass", *self._raises())
        return ()

    def after(self, token: str) -> "Calls":
        """The calls after an offered answer. A seat with only one answer is not asked."""
        assert self.question
        call = Call(self.waiting[0], token, self.question, self.round)
        calls = self._answered(token)
        while len(offered := calls.offered()) == 1:
            calls = calls._answered(offered[0])
        return calls._replace(made=(*self.made, call))

    def _suits(self) -> tuple[str, ...]:
        return tuple(f"hokm:{suit}" for suit in SUITS if (suit == self.face_up[1]) == (self.round == 1))

    def _ace_is_guarded(self) -> bool:
        return self.rules.guarded_ace and self.face_up[0] == "A"

    def _turn_to_sun(self) -> tuple[str, ...]:
        barred = self._ace_is_guarded() and self.round == 1 and self.waiting[0] != self.order[0]
        return () if barred else ("sun",)

    def _ashkal(self) -> tuple[str, ...]:
        seat = self.waiting[0]
        if seat not in self.order[2:] or self._ace_is_guarded():
            return ()
        if self.round == 1:
            return ("ashkal",)
        has_passed = any(call.seat == seat and call.round == 2 for call in self.made)
        return ("ashkal",) if self.rules.late_ashkal and not has_passed else ()

    def _raises(self) -> tuple[str, ...]:
        assert self.contract
        if self.contract.game == "hokm":
            return _RAISES[self.contract.level]
        buyers = team_of(self.contract.buyer)
        behind = self.score[buyers] > SUN_DOUBLE_SCORE >= self.score[1 - buyers]
        return ("double",) if behind and self.contract.level == 1 else ()

    def _answered(self, token: str) -> "Calls":
        seat = self.waiting[0]
        if token == "pass":
            return self._replace(waiting=self.waiting[1:]) if self.waiting[1:] else self._all_passed()
        if token.startswith("hokm"):
            return self._hokm_called(seat, token)
        if token in ("sun", "ashkal"):
            return self._sun_called(Contract("sun" if token == "sun" else "ashkal", seat))
        return self._raised(seat, token)

    def _all_passed(self) -> "Calls":
        if self.question is Question.BID and self.round == 1:
            return self._replace(round=2, waiting=self.order)
        if self.contract and self.question is Question.OVERCALL and self.rules.confirm_hokm:
            return self._replace(question=Question.CONFIRM, waiting=(self.contract.buyer,))
        if self.contract and self.question in (Question.OVERCALL, Question.TAKE):
            return self._bought(self.contract)
        return self._replace(question=None, waiting=())

    def _hokm_called(self, seat: Seat, token: str) -> "Calls":
        trump = self.face_up[1] if self.round == 1 else token.partition(":")[2] or None
        contract = Contract("hokm", seat, trump)
        if self.question is Question.CONFIRM:
            return self._bought(contract)
        return self._replace(contract=contract, question=Question.OVERCALL, waiting=seats_after(seat)[:3])

    def _sun_called(self, contract: Contract) -> "Calls":
        earlier = self.order[: self.order.index(contract.buyer)]
        rivals = tuple(seat for seat in earlier if team_of(seat) != team_of(contract.buyer))
        if rivals and self.rules.take_sun and self.question in (Question.BID, Question.OVERCALL):
            return self._replace(contract=contract, question=Question.TAKE, waiting=rivals)
        return self._bought(contract)

    def _bought(self, contract: Contract) -> "Calls":
        if not self.rules.doubling:
            return self._replace(contract=contract, question=None, waiting=())
        defenders = seats_after(contract.buyer)[::2]
        return self._replace(contract=contract, question=Question.DOUBLE, waiting=defenders)

    def _raised(self, seat: Seat, token: str) -> "Calls":
        assert self.contract
        contract = self.contract._replace(level=self.contract.level + 1, locked=token.endswith(":locked"))
        # The buyer raises only in answer to the doubler, who therefore spoke last.
        rival = self.made[-1].seat if seat == contract.buyer else contract.buyer
        return self._replace(contract=contract, question=Question.RAISE, waiting=(rival,))
