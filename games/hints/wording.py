"""The bots' reasons, in a player's words. Each must say no more than `engine.bots.Reason` vouches for."""

from typing import cast

from django.utils.functional import Promise
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from engine.bots import Reason, policed
from engine.bots.explaining import Buy, call_behind, clue_for, equal_to
from engine.rules import Card, SeatView
from engine.rules.cards import pretty

REASONS = {
    Reason.ONLY_MOVE: _("It is the only move that the rules allow."),
    Reason.KAWESH: _("Your five cards are all 7s, 8s and 9s."),
    Reason.TOP_TRUMPS: _("You would hold the Jack and the Nine of trumps."),
    Reason.LONG_TRUMPS: _("You would hold at least three trumps."),
    Reason.ACES: _("You would hold at least two Aces."),
    Reason.PROJECT: _("You would already hold a project."),
    Reason.HIGH_TRUMP: _("You would hold the Jack or the Nine of trumps, with another to guard it."),
    Reason.ACE_AND_TEN: _("You would hold an Ace and its Ten, which are two likely tricks."),
    Reason.RAISE: _("Whoever wins a raised hand takes all its points, multiplied."),
    Reason.FACE_UP: _("It brings your team the face-up card, and keeps it from them."),
    Reason.KEEP_STAKES: _("A raise multiplies a loss too, and some of your cards are still to come."),
    Reason.DEFEND: _("The buy is theirs: break it, and the whole hand is yours."),
    Reason.THIN_HAND: _("You would have neither real trumps nor two Aces."),
    Reason.RISKY_BUY: _("Your winners are too few to count on, and a failed buy gives them the whole hand."),
    Reason.PARTNER_BOUGHT: _("The buy is your partner's, so leave it."),
    Reason.WEAK_HAND: _("You hold no Ace and no Jack."),
    Reason.TAKES_THE_REST: _("Starting with this card, every trick left is yours."),
    Reason.DRAW_TRUMPS: _("Your team bought, and they may still hold trumps: draw them."),
    Reason.MASTER: _("Nobody else holds a higher card of this suit."),
    Reason.ANSWER_SIGNAL: _("Your partner's discards asked for this suit."),
    Reason.RETURN_SUIT: _("Your partner opened this suit: return it."),
    Reason.LEAD_LOW: _("It is worth no points, so the lead risks little."),
    Reason.PARTNER_CUTS: _("Your partner has none of this suit, and may cut it."),
    Reason.SET_UP: _("Once the one higher card falls, the card that you keep in this suit is the best."),
    Reason.FORCE_TRUMP: _("An opponent has none of this suit, so the trick may cost them a trump."),
    Reason.MAKE_VOID: _("It is your last of this suit, so next time you can cut it."),
    Reason.KEEP_MASTER: _("It keeps your best card for later, to win the lead back."),
    Reason.NO_MASTER: _("You hold no sure winner, so let this card draw a higher one out."),
    Reason.ASK_FOR_SUIT: _("This discard asks your partner for its suit, and you keep the best card of it."),
    Reason.HOLD_BACK: _("It keeps your higher card for a later trick."),
    Reason.PARTNER_TO_COME: _(
        "You cannot beat their card, but your partner still may, and would take these points."
    ),
    Reason.LET_GO: _(
        "You cannot beat their card. Let this one go, and keep your cheaper cards for later tricks."
    ),
    Reason.GO_HIGHER: _("It beats what has been played, so the trick would cost them a better card."),
    Reason.FEED_PARTNER: _("The trick is sure to be your partner's: add points to it."),
    Reason.PARTNER_WINNING: _("Your partner is winning the trick so far."),
    Reason.WIN_CHEAPLY: _("It is the lowest of your cards that takes the trick."),
    Reason.CUT: _("You cannot follow, and this trump beats what has been played."),
    Reason.WIN_TRICK: _("No opponent can beat it in this trick."),
    Reason.PLAY_LOW: _("You cannot beat their card, so give away as little as you can."),
    Reason.PROJECT_HELD: _("Your project counts only if you declare it before your first card."),
    Reason.CLAIM: _("Every trick left is surely yours."),
}
CLUE = _("Remember the {card} in trick {trick}.")
EQUAL = _("The {card} would do just as well.")
CLOSE = _("The {card} is about as good.")
CLOSE_CALL = _("Another call is about as good.")
BUYS = {
    Buy.PARTNERS_TRUMPS: _("Your partner's Hokm says that they hold high trumps."),
    Buy.PARTNERS_ACES: _("Your partner's Sun says that they hold Aces."),
    Buy.THEIR_TRUMPS: _("Their Hokm says that they have trumps to cut with later."),
    Buy.THEIR_ACES: _("Their Sun says that they hold Aces."),
}


def explanation(view: SeatView, move: str, reason: Reason, close: str | None = None) -> Promise:
    """The reason, the earlier card or call that shows it, and a move that is no different or is `close`."""
    view = policed(view)
    sentences: list[Promise | str] = [REASONS[reason]]
    if move in view.cards:
        if clue := clue_for(view, move, reason):
            sentences.append(format_lazy(CLUE, card=written(clue.card), trick=clue.trick))
        elif buy := call_behind(view, move, reason):
            sentences.append(BUYS[buy])
    if equal := equal_to(view, move):
        sentences.append(format_lazy(EQUAL, card=written(equal)))
    elif close:
        sentences.append(format_lazy(CLOSE, card=written(close)) if close in view.cards else CLOSE_CALL)
    return cast(Promise, format_lazy(" ".join(["{}"] * len(sentences)), *sentences))


def written(card: Card) -> str:
    """Isolated, so that it reads left to right in Arabic, and marked as text, so that it is no emoji."""
    return f"\u2066{pretty(card)}\ufe0e\u2069"
