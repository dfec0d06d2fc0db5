"""The bots' reasons, in a player's words. Each must say no more than `engine.bots.Reason` vouches for."""

from django.utils.translation import gettext_lazy as _

from engine.bots import Reason

REASONS = {
    Reason.ONLY_MOVE: _("It is the only move that the rules allow."),
    Reason.KAWESH: _("Your five cards are all 7s, 8s and 9s."),
    Reason.TOP_TRUMPS: _("You would hold the Jack and the Nine of trumps."),
    Reason.LONG_TRUMPS: _("You would hold at least three trumps."),
    Reason.ACES: _("You would hold at least two Aces."),
    Reason.PROJECT: _("You would already hold a project."),
    Reason.PARTNER_BOUGHT: _("The buy is your partner's, so leave it."),
    Reason.WEAK_HAND: _("You hold no Ace and no Jack."),
    Reason.TAKES_THE_REST: _("Starting with this card, every trick left is yours."),
    Reason.DRAW_TRUMPS: _("Your team bought, and they may still hold trumps: draw them."),
    Reason.MASTER: _("Nobody else holds a higher card of this suit."),
    Reason.ANSWER_SIGNAL: _("Your partner's discards asked for this suit."),
    Reason.RETURN_SUIT: _("Your partner opened this suit: return it."),
    Reason.LEAD_LOW: _("It is worth no points, so the lead risks little."),
    Reason.FEED_PARTNER: _("The trick is sure to be your partner's: add points to it."),
    Reason.PARTNER_WINNING: _("Your partner is winning the trick so far."),
    Reason.WIN_CHEAPLY: _("It is the lowest of your cards that takes the trick."),
    Reason.CUT: _("You cannot follow, and this trump beats what has been played."),
    Reason.WIN_TRICK: _("No opponent can beat it in this trick."),
    Reason.PLAY_LOW: _("You cannot beat their card, so give away as little as you can."),
    Reason.PROJECT_HELD: _("Your project counts only if you declare it before your first card."),
    Reason.CLAIM: _("Every trick left is surely yours."),
    Reason.SCORED_BEST: _("I worked it out, and this is most likely the best."),
    Reason.RULE_OF_THUMB: _("It is the usual move here."),
}
