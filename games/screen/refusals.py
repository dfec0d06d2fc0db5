"""The engine's reasons, as the player is told them."""

from typing import cast

from django.utils.functional import Promise
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from engine.rules import Reason, Refusal
from engine.rules.cards import SUIT_SIGNS

from .words import SUITS

_REASONS = {
    Reason.HAND_OVER: _("This hand is over."),
    Reason.NOT_YOUR_TURN: _("It is not your turn."),
    Reason.CALL_NOT_OFFERED: _("You cannot say that now."),
    Reason.CALLS_ARE_OVER: _("The bidding is over: play a card."),
    Reason.NOT_HELD: _("You do not hold that card."),
    Reason.MUST_FOLLOW: _("You must follow suit: play {suit}."),
    Reason.MUST_CUT: _("You cannot follow suit, so you must cut with {suit}."),
    Reason.MUST_OVERTRUMP: _("You hold a higher trump, so you must play it."),
    Reason.LOCKED: _("The hand is locked: you cannot lead a trump while you hold another suit."),
    Reason.NO_KAWESH_HERE: _("This table does not play Kawesh."),
    Reason.KAWESH_TOO_LATE: _("It is too late for Kawesh."),
    Reason.KAWESH_AFTER_BID: _("You have bid, so you cannot call Kawesh."),
    Reason.KAWESH_TOO_STRONG: _("Kawesh needs five cards that are all 7s, 8s and 9s."),
    Reason.NOT_FREE_PLAY: _("That is for free play only."),
    Reason.NOTHING_TO_DECLARE: _("A project is declared once, before your first card."),
    Reason.SAWA_NOT_NOW: _("Sawa is for when you lead, with two to four cards left."),
    Reason.ONLY_CLOSE: _("This hand is over."),
    Reason.CLOSE_TOO_EARLY: _("You cannot say that now."),
    Reason.QAYD_TOO_EARLY: _("Qayd can be called once the first trick is over."),
    Reason.QAYD_AFTER_SAWA: _("After a Sawa, only the other team may call Qayd."),
    Reason.NOT_THEIRS: _("Choose a card that an opponent has played."),
}


def explain(refusal: Refusal) -> Promise:
    # U+FE0E keeps phones from drawing the sign as an emoji.
    suit = format_lazy("{} {}\ufe0e", SUITS[refusal.suit], SUIT_SIGNS[refusal.suit]) if refusal.suit else ""
    return cast(Promise, format_lazy(_REASONS[refusal.reason], suit=suit))  # its stub also allows str
