"""Why a move is good, in one line. Each reason is a fact of the position that the seat can check."""

from enum import StrEnum, auto


class Reason(StrEnum):
    ONLY_MOVE = auto()  # nothing else is legal

    # Buying and raising. "You would hold" counts the face-up card when the call would take it.
    KAWESH = auto()  # your five cards are all 7s, 8s and 9s
    TOP_TRUMPS = auto()  # you would hold the Jack and the Nine of trumps
    LONG_TRUMPS = auto()  # you would hold at least three trumps
    ACES = auto()  # you would hold at least two Aces
    PROJECT = auto()  # you would already hold a project
    HIGH_TRUMP = auto()  # you would hold the Jack or the Nine of trumps, and another
    ACE_AND_TEN = auto()  # you would hold an Ace and its Ten
    RAISE = auto()  # a raise: the team that wins the hand takes all of it, multiplied
    FACE_UP = auto()  # your team gets the face-up card

    # Passing.
    PARTNER_BOUGHT = auto()  # the buy is your partner's: leave it
    KEEP_STAKES = auto()  # you could raise, which multiplies a loss too
    WEAK_HAND = auto()  # you hold no Ace and no Jack
    DEFEND = auto()  # the buy is an opponent's, and breaking it pays
    THIN_HAND = auto()  # you would have neither two Aces nor real trumps in a suit that you may call
    RISKY_BUY = auto()  # some of your cards are still to come, and a buy that fails loses the whole hand

    # Leading.
    TAKES_THE_REST = auto()  # starting with this card, every trick left is yours
    DRAW_TRUMPS = auto()  # your team bought, and the opponents may still hold trumps: draw them
    MASTER = auto()  # no other hand holds a higher card of this suit
    ANSWER_SIGNAL = auto()  # your partner's discards asked for this suit
    PARTNER_CUTS = auto()  # your partner has failed to follow this suit, and may hold a trump
    RETURN_SUIT = auto()  # your partner was the first to lead this suit
    SET_UP = auto()  # you keep a card of this suit that only one card out can beat
    FORCE_TRUMP = auto()  # an opponent has failed to follow this suit, and may have to spend a trump
    MAKE_VOID = auto()  # it is your last card of a plain suit, and you hold a trump
    LEAD_LOW = auto()  # this card is worth no points, so the lead risks little
    KEEP_MASTER = auto()  # you keep a master, to win the lead back
    NO_MASTER = auto()  # you hold no master, so this card goes to draw a higher one

    # Following.
    ASK_FOR_SUIT = auto()  # this discard asks your partner for its suit, whose master you keep
    FEED_PARTNER = auto()  # the trick is sure to be your partner's, and this card adds points to it
    PARTNER_WINNING = auto()  # your partner is winning the trick so far, and this card stays under
    PLAY_LOW = auto()  # you cannot beat the opponent's card, and no legal card gives away fewer points
    HOLD_BACK = auto()  # you could go higher, and keep that card for a later trick
    PARTNER_TO_COME = auto()  # you cannot beat their card, but your partner is still to play
    LET_GO = auto()  # you cannot beat their card, and keep your cheaper ones as guards or trumps
    CUT = auto()  # you cannot follow, and this trump beats every card played so far
    WIN_CHEAPLY = auto()  # you play last, and this is the lowest of your cards that take the trick
    WIN_TRICK = auto()  # no opponent can beat this card in this trick
    GO_HIGHER = auto()  # it beats every card so far, so the trick costs the opponents a better one

    # In free play. Only `hint` gives them.
    PROJECT_HELD = auto()  # you hold a project, which counts only if it is declared
    CLAIM = auto()  # every trick left is surely yours
