"""Why a move is good, in one line. Each reason is a fact of the position that the seat can check."""

from enum import StrEnum, auto

from ..rules import Card, SeatView, partner_of, sawa_leads
from ..rules.cards import SUITS
from ..rules.projects import best_projects
from .counting import Count
from .signals import Signal, partners_signals


class Reason(StrEnum):
    ONLY_MOVE = auto()  # nothing else is legal

    # Calls. "You would hold" counts the face-up card when the call would take it.
    KAWESH = auto()  # your five cards are all 7s, 8s and 9s
    TOP_TRUMPS = auto()  # you would hold the Jack and the Nine of trumps
    LONG_TRUMPS = auto()  # you would hold at least three trumps
    ACES = auto()  # you would hold at least two Aces
    PROJECT = auto()  # you would already hold a project
    PARTNER_BOUGHT = auto()  # the buy is your partner's: leave it
    WEAK_HAND = auto()  # you hold no Ace and no Jack

    # Leading.
    TAKES_THE_REST = auto()  # starting with this card, every trick left is yours
    DRAW_TRUMPS = auto()  # your team bought, and the opponents may still hold trumps: draw them
    MASTER = auto()  # no other hand holds a higher card of this suit
    ANSWER_SIGNAL = auto()  # your partner's discards asked for this suit
    RETURN_SUIT = auto()  # your partner was the first to lead this suit
    LEAD_LOW = auto()  # this card is worth no points, so the lead risks little

    # Following.
    FEED_PARTNER = auto()  # the trick is sure to be your partner's, and this card adds points to it
    PARTNER_WINNING = auto()  # your partner is winning the trick so far, and this card stays under
    WIN_CHEAPLY = auto()  # you play last, and this is the lowest of your cards that take the trick
    CUT = auto()  # you cannot follow, and this trump beats every card played so far
    WIN_TRICK = auto()  # no opponent can beat this card in this trick
    PLAY_LOW = auto()  # you cannot beat the opponent's card, and no legal card gives away fewer points

    # In free play. Only `hint` gives them.
    PROJECT_HELD = auto()  # you hold a project, which counts only if it is declared
    CLAIM = auto()  # every trick left is surely yours
    # When nothing simpler can be said.
    SCORED_BEST = auto()  # it did as well as any sound move over the layouts of hidden cards that were tried
    RULE_OF_THUMB = auto()  # there was no time to search: this is the usual move. Only `hint` gives it


def reason_for(view: SeatView, move: str) -> Reason:
    """The most telling reason that is true of a legal move. SCORED_BEST is for the caller to vouch for."""
    if len(view.legal) == 1:
        return Reason.ONLY_MOVE
    if not view.trick:
        truths = _of_call(view, move)
    else:
        truths = (_of_following if view.trick.cards else _of_lead)(Count(view), move)
    return next((reason for reason, is_true in truths.items() if is_true), Reason.SCORED_BEST)


def _of_call(view: SeatView, call: str) -> dict[Reason, bool]:
    contract, face_up = view.contract, view.calls.face_up
    if call == "kawesh":
        return {Reason.KAWESH: True}
    if call == "pass":
        return {
            Reason.PARTNER_BOUGHT: contract is not None and contract.buyer == partner_of(view.seat),
            Reason.WEAK_HAND: not any(card[0] in "AJ" for card in view.cards),
        }
    after = view.calls.after(call).contract
    assert after
    cards = (*view.cards, face_up) if after.taker == view.seat else view.cards
    # A Hokm that names its suit later is surely made on the longest.
    unnamed = max(SUITS.replace(face_up[1], ""), key=lambda suit: sum(card[1] == suit for card in cards))
    trump = (after.trump or unnamed) if after.game == "hokm" else None
    trumps = {card[0] for card in cards if card[1] == trump}
    return {
        Reason.TOP_TRUMPS: trumps >= {"J", "9"},
        Reason.LONG_TRUMPS: len(trumps) >= 3,
        Reason.ACES: sum(card[0] == "A" for card in cards) >= 2,
        Reason.PROJECT: bool(best_projects(cards, trump)),
    }


def _of_lead(count: Count, card: Card) -> dict[Reason, bool]:
    suit, sure_leads = card[1], sawa_leads(count.view)
    they_have_trumps = any(count.has_trump[seat] for seat in count.opponents)
    return {
        Reason.TAKES_THE_REST: sure_leads is not None and sure_leads[0] == card,
        Reason.DRAW_TRUMPS: suit == count.trump and count.buying and they_have_trumps,
        Reason.MASTER: count.is_master(card),
        Reason.ANSWER_SIGNAL: partners_signals(count.view).get(suit) is Signal.ASKS,
        Reason.RETURN_SUIT: count.opener(suit) == count.partner,
        Reason.LEAD_LOW: count.points[card] == 0,
    }


def _of_following(count: Count, card: Card) -> dict[Reason, bool]:
    trick, legal, points = count.trick, count.view.legal, count.points
    winners = [c for c in legal if trick._replace(cards=(*trick.cards, c)).best(count.trump) == c]
    if card not in winners:
        partners = trick.winner(count.trump) == count.partner
        return {
            Reason.FEED_PARTNER: count.partner_has_won() and points[card] > 0,
            Reason.PARTNER_WINNING: partners,
            Reason.PLAY_LOW: not winners and points[card] == min(points[c] for c in legal),
        }
    is_last, is_lowest = len(trick.cards) == 3, card == min(winners, key=count.strength.__getitem__)
    return {
        Reason.CUT: count.cuts(card),
        Reason.WIN_CHEAPLY: is_last and is_lowest and len(winners) > 1,
        Reason.WIN_TRICK: is_last or not count.beats(count.opponents[0], card, trick.cards[0][1]),
    }
