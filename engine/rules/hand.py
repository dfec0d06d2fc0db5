"""One hand, from the deal to its result. It accepts exactly the moves that it lists as legal."""

from collections.abc import Sequence
from typing import NamedTuple

from .calls import Calls
from .cards import DECK, POINTS, Card, pretty, strongest_first
from .deal import Deal, Holdings
from .free_play import CLOSE, DECLARE, MOVES, QAYD, SAWA, accusations, words_on_turn
from .presets import Rules
from .projects import Projects, find_projects
from .qayd import judge_cards, judge_sawa, with_an_honest_trick
from .refusal import Reason, Refusal
from .scoring import LAST_TRICK, Result, Takings, score_hand, score_qayd
from .seats import SEATS, Pair, Seat, Team, team_of
from .tricks import Trick, duty, is_ekka

Move = tuple[Seat, str]

_FREE_MOVES = frozenset(MOVES)
_NOT_NOW = {DECLARE: Reason.NOTHING_TO_DECLARE, SAWA: Reason.SAWA_NOT_NOW, CLOSE: Reason.CLOSE_TOO_EARLY}


def is_out_of_turn(move: str) -> bool:
    """Whether this is a kind of move that a seat may make when it is not its turn."""
    return move == "kawesh" or move.startswith(QAYD)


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
    claimer: Seat | None = None  # of a Sawa in free play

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
        if self.trick:
            return self.trick.turn
        return self.deal.dealer if self.is_closing else self.calls.waiting[0]

    @property
    def is_closing(self) -> bool:
        """In free play, after the last card or a Sawa: only a Qayd or the close is left."""
        return bool(self.tricks) and not (self.trick or self.result)

    @property
    def every_trick(self) -> tuple[Trick, ...]:
        return (*self.tricks, self.trick) if self.trick else self.tricks

    def interruptions(self, seat: Seat) -> tuple[str, ...]:
        """The moves that `seat` may make now, whether or not it is its turn."""
        if self.result:
            return ()
        if self.projects:
            return accusations(seat, self.every_trick, self.claimer) if self.rules.free_play else ()
        return () if self._kawesh_refusal(seat) else ("kawesh",)

    def legal(self, seat: Seat) -> tuple[str, ...]:
        """The moves that `seat` may make now."""
        if seat != self.turn:
            return self.interruptions(seat)
        if not self.trick:
            return ((CLOSE,) if self.is_closing else self.calls.offered()) + self.interruptions(seat)
        if not self.rules.free_play:
            return self.clean(seat)
        return self.held[seat] + self._words(seat) + self.interruptions(seat)

    def clean(self, seat: Seat) -> tuple[Card, ...]:
        """The cards that `seat` may play now with no foul."""
        return tuple(self._duty(seat)[0]) if self.trick and seat == self.turn else ()

    def after(self, seat: Seat, move: str) -> "Hand":
        """The hand after a move. Raises `Refusal` if the move is not legal."""
        if self.result:
            raise Refusal(Reason.HAND_OVER, seat)
        if move == "kawesh":
            if refusal := self._kawesh_refusal(seat):
                raise refusal
            return self._replace(moves=(*self.moves, (seat, move)), result=Result("kawesh"))
        if move in _FREE_MOVES and not self.rules.free_play:
            raise Refusal(Reason.NOT_FREE_PLAY, seat, move=move)
        if is_out_of_turn(move):
            return self._accused(seat, move)
        if seat != self.turn:
            raise Refusal(Reason.NOT_YOUR_TURN, seat, turn=self.turn)
        if self.is_closing:
            return self._closed(seat, move)
        if not self.trick:
            return self._called(seat, move)
        return self._said(seat, move) if move in _FREE_MOVES else self._played(seat, move, self.trick)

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
        declared = () if self.rules.free_play else SEATS
        projects = find_projects(self.rules, held, self.deal.dealer, calls.contract.trump, declared)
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
        if card not in (self.held[seat] if self.rules.free_play else self._duty(seat)[0]):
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
        result = None if self.rules.free_play else score_hand(self.rules, hand._takings())
        return hand._replace(trick=None, result=result)

    def _words(self, seat: Seat) -> tuple[str, ...]:
        assert self.calls.contract
        assert self.trick
        return words_on_turn(
            self.trick, self.held[seat], self.calls.contract.trump, (seat, DECLARE) in self.moves
        )

    def _said(self, seat: Seat, word: str) -> "Hand":
        if word not in self._words(seat):
            raise Refusal(_NOT_NOW[word], seat)
        hand, contract = self._replace(moves=(*self.moves, (seat, word))), self.calls.contract
        if word == SAWA:
            return hand._replace(trick=None, claimer=seat)
        assert contract
        dealt, declared = (
            self.deal.all_eight(contract.taker),
            [s for s, said in hand.moves if said == DECLARE],
        )
        return hand._replace(
            projects=find_projects(self.rules, dealt, self.deal.dealer, contract.trump, declared)
        )

    def _closed(self, seat: Seat, move: str) -> "Hand":
        if move != CLOSE:
            raise Refusal(Reason.ONLY_CLOSE, seat, turn=seat)
        return self._replace(
            moves=(*self.moves, (seat, move)), result=score_hand(self.rules, self._takings())
        )

    def _accused(self, seat: Seat, move: str) -> "Hand":
        contract, claimer = self.calls.contract, self.claimer
        if not (self.tricks and contract):
            raise Refusal(Reason.QAYD_TOO_EARLY, seat)
        if move not in (allowed := self.interruptions(seat)):
            raise Refusal(Reason.NOT_THEIRS if allowed else Reason.QAYD_AFTER_SAWA, seat)
        cards = list(judge_cards(self.rules, contract, self.deal.all_eight(contract.taker), self.every_trick))
        if claimer is not None and move == QAYD + SAWA:
            qayd = judge_sawa(contract, self.held, claimer)
        else:
            qayd = next(one for one in cards if move == QAYD + one.trick[-1])
        honest = with_an_honest_trick(contract, self.tricks, cards)
        result = score_qayd(
            self.rules, self._takings()._replace(kaboot=None), qayd._replace(caller=seat), honest
        )
        return self._replace(moves=(*self.moves, (seat, move)), result=result)

    def _takings(self) -> Takings:
        contract, projects = self.calls.contract, self.projects
        assert contract
        assert projects
        won = [(team_of(trick.winner(contract.trump)), trick.cards) for trick in self.tricks]
        if self.claimer is not None:
            won.append((team_of(self.claimer), sum(self.held, ())))
        winners, points = [team for team, _cards in won], [0, 0]
        for team, cards in won:
            points[team] += sum(map(POINTS[contract.trump].__getitem__, cards))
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
