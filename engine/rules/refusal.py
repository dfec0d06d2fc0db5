"""Why the engine refused a move, in a form that can be shown in any language."""

from enum import Enum

from .cards import SUIT_NAMES, Card, Suit, pretty
from .seats import Seat


class Reason(Enum):
    HAND_OVER = "the hand is already over"
    NOT_YOUR_TURN = "it is not seat {seat}'s turn: seat {turn} is to move"
    CALL_NOT_OFFERED = "seat {seat} may not say {move} now: it may say {calls}"
    CALLS_ARE_OVER = "the calls are over: seat {seat} must play a card"
    NOT_HELD = "seat {seat} does not hold {move}"
    MUST_FOLLOW = "seat {seat} must follow {suit}: it holds {card}"
    MUST_CUT = "seat {seat} cannot follow and must cut with a trump: it holds {card}"
    MUST_OVERTRUMP = "seat {seat} must play a higher trump: it holds {card}"
    LOCKED = "the hand is locked, so seat {seat} may not lead a trump: it holds {card}"
    NO_KAWESH_HERE = "Kawesh is not played under these rules"
    KAWESH_TOO_LATE = "the bidding is over: it is too late for Kawesh"
    KAWESH_AFTER_BID = "seat {seat} has bid, so it may not call Kawesh"
    KAWESH_TOO_STRONG = "Kawesh needs five cards that are all 7s, 8s and 9s: seat {seat} holds {card}"
    NOT_FREE_PLAY = "{move} is a move of free play only"
    NOTHING_TO_DECLARE = "seat {seat} may declare only a project that it holds, once, before its first card"
    SAWA_NOT_NOW = "Sawa is for the seat on lead, before it has led, with two to four cards"
    ONLY_CLOSE = "no card is left to play: the dealer, seat {turn}, must close the hand"
    CLOSE_TOO_EARLY = "the hand cannot be closed before its last card or a Sawa"
    QAYD_TOO_EARLY = "Qayd cannot be called until the first trick is over"
    QAYD_AFTER_SAWA = "after a Sawa only the claimer's opponents may call Qayd"
    NOT_THEIRS = "seat {seat} may call Qayd only on a card that an opponent has played, or on their Sawa"


class Refusal(Exception):
    """An illegal move. Its text may name a card that the mover holds, so only the mover may read it."""

    def __init__(
        self,
        reason: Reason,
        seat: Seat,
        *,
        move: str = "",
        card: Card | None = None,
        turn: Seat | None = None,
        calls: tuple[str, ...] = (),
    ) -> None:
        self.reason = reason
        self.suit: Suit | None = card[1] if card else None
        super().__init__(
            reason.value.format(
                seat=seat,
                move=move,
                turn=turn,
                calls=", ".join(calls),
                card=card and pretty(card),
                suit=card and SUIT_NAMES[card[1]],
            )
        )
