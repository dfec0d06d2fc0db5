"""Finds the reason for a move, the earlier card that it rests on, and the cards that would do as well."""

from enum import Enum, auto
from typing import NamedTuple

from ..rules import Card, Seat, SeatView, Suit, partner_of, sawa_leads
from ..rules.cards import STRENGTH, SUITS
from ..rules.projects import best_projects
from .counting import Count
from .reasons import Reason
from .signals import Signal, partners_signals, said_by
from .strength import has_real_trumps


class Clue(NamedTuple):
    card: Card
    trick: int  # from 1


class Buy(Enum):
    PARTNERS_TRUMPS = auto()
    PARTNERS_ACES = auto()
    THEIR_TRUMPS = auto()
    THEIR_ACES = auto()


_TOWARDS_PARTNER = (Reason.PARTNER_TO_COME, Reason.LEAD_LOW, Reason.NO_MASTER)
_BEFORE_A_CUT = (Reason.MASTER, Reason.FORCE_TRUMP)
_AWAY_FROM_THEM = (Reason.LEAD_LOW, Reason.KEEP_MASTER, Reason.HOLD_BACK)


def reason_for(view: SeatView, move: str) -> Reason:
    """The most telling reason that is true of a legal move. The last of each list always is."""
    if len(view.legal) == 1:
        return Reason.ONLY_MOVE
    if not view.trick:
        truths = _of_pass(view) if move == "pass" else _of_call(view, move)
    else:
        truths = (_of_following if view.trick.cards else _of_lead)(Count(view), move)
    return next(reason for reason, is_true in truths.items() if is_true)


def clue_for(view: SeatView, card: Card, reason: Reason) -> Clue | None:
    """The latest card of an earlier trick that shows the reason to be true."""
    suit, partner, strength = card[1], partner_of(view.seat), STRENGTH[view.trump]

    def tells(seat: Seat, played: Card, led: Card) -> bool:
        match reason:
            case Reason.MASTER | Reason.WIN_TRICK:
                return played[1] == suit and strength[played] > strength[card]
            case Reason.ANSWER_SIGNAL:
                return seat == partner and played[1] == suit != led[1]
            case Reason.RETURN_SUIT:
                return seat == partner and played == led and led[1] == suit
            case Reason.PARTNER_CUTS:
                return seat == partner and led[1] == suit != played[1]
            case Reason.FORCE_TRUMP:
                return seat not in (partner, view.seat) and led[1] == suit != played[1]
        return False

    clues = [
        Clue(played, number)
        for number, trick in enumerate(view.tricks, 1)
        for seat, played in trick.plays()
        if tells(seat, played, trick.cards[0])
    ]
    return clues[-1] if clues else None


def call_behind(view: SeatView, card: Card, reason: Reason) -> Buy | None:
    """What the buy said of its maker's cards, where the reason rests on that."""
    contract = view.contract
    if contract is None or contract.buyer == view.seat:
        return None
    is_partners = contract.buyer == partner_of(view.seat)
    truths = {
        Buy.PARTNERS_TRUMPS: is_partners and reason is Reason.DRAW_TRUMPS,
        Buy.PARTNERS_ACES: is_partners and not view.trump and reason in _TOWARDS_PARTNER,
        Buy.THEIR_TRUMPS: not is_partners and view.trump not in (None, card[1]) and reason in _BEFORE_A_CUT,
        Buy.THEIR_ACES: not is_partners and not view.trump and reason in _AWAY_FROM_THEM,
    }
    return next((buy for buy, is_true in truths.items() if is_true), None)


def equal_to(view: SeatView, card: Card) -> Card | None:
    """Another legal card of the same points, with no card between the two that is still in play."""
    if not view.trick or card not in view.cards:
        return None
    count = Count(view)
    rivals = [*count.out[card[1]], *(other for other in count.trick.cards if other[1] == card[1])]

    def standing(one: Card) -> tuple[int, int]:
        return count.points[one], sum(count.strength[rival] > count.strength[one] for rival in rivals)

    others = [other for other in count.mine[card[1]] if other != card and other in view.legal]
    return next((other for other in others if standing(other) == standing(card)), None)


def _of_pass(view: SeatView) -> dict[Reason, bool]:
    contract, calls = view.contract, view.calls
    assert calls.question
    cards = (*view.cards, calls.face_up)
    suits = calls.face_up[1] if calls.round == 1 else SUITS.replace(calls.face_up[1], "")
    has_trumps = any(has_real_trumps(cards, suit) for suit in suits)
    return {
        Reason.KEEP_STAKES: not calls.question.is_bidding,
        Reason.PARTNER_BOUGHT: contract is not None and contract.buyer == partner_of(view.seat),
        Reason.WEAK_HAND: not any(card[0] in "AJ" for card in view.cards),
        Reason.DEFEND: contract is not None and contract.buyer != view.seat,
        Reason.THIN_HAND: not has_trumps and sum(card[0] == "A" for card in cards) < 2,
        Reason.RISKY_BUY: True,
    }


def _of_call(view: SeatView, call: str) -> dict[Reason, bool]:
    if call == "kawesh":
        return {Reason.KAWESH: True}
    after, face_up = view.calls.after(call).contract, view.calls.face_up
    assert after
    cards = (*view.cards, face_up) if after.taker == view.seat else view.cards
    # A Hokm that names its suit later is surely made on the longest.
    unnamed = max(SUITS.replace(face_up[1], ""), key=lambda suit: sum(card[1] == suit for card in cards))
    trump = (after.trump or unnamed) if after.game == "hokm" else None
    trumps = {card[0] for card in cards if card[1] == trump}
    return {
        Reason.TOP_TRUMPS: trumps >= {"J", "9"},
        Reason.LONG_TRUMPS: len(trumps) >= 3,
        Reason.HIGH_TRUMP: trump is not None and has_real_trumps(cards, trump),
        Reason.ACES: sum(card[0] == "A" for card in cards) >= 2,
        Reason.PROJECT: bool(best_projects(cards, trump)),
        Reason.ACE_AND_TEN: any({"A" + suit, "T" + suit} <= set(cards) for suit in SUITS),
        Reason.RAISE: after.level > 1,
        Reason.FACE_UP: True,
    }


def _of_lead(count: Count, card: Card) -> dict[Reason, bool]:
    suit, sure_leads = card[1], sawa_leads(count.view)
    they_have_trumps = any(count.has_trump[seat] for seat in count.opponents)
    kept = [other for other in count.mine[suit] if other != card]
    can_be_cut = count.trump not in (None, suit)
    cutters = {seat for seat in _failed_to_follow(count, suit) if can_be_cut and count.has_trump.get(seat)}
    return {
        Reason.TAKES_THE_REST: sure_leads is not None and sure_leads[0] == card,
        Reason.DRAW_TRUMPS: suit == count.trump and count.buying and they_have_trumps,
        Reason.MASTER: count.is_master(card),
        Reason.ANSWER_SIGNAL: partners_signals(count.view).get(suit) is Signal.ASKS,
        Reason.PARTNER_CUTS: count.partner in cutters,
        Reason.RETURN_SUIT: count.opener(suit) == count.partner,
        Reason.FORCE_TRUMP: bool(cutters),
        Reason.SET_UP: bool(kept) and len(count.above(kept[0])) == 1,
        Reason.MAKE_VOID: can_be_cut
        and not kept
        and any(held[1] == count.trump for held in count.view.cards),
        Reason.LEAD_LOW: count.points[card] == 0,
        Reason.KEEP_MASTER: any(map(count.is_master, count.view.cards)),
        Reason.NO_MASTER: True,
    }


def _failed_to_follow(count: Count, suit: Suit) -> set[Seat]:
    tricks = [trick for trick in count.view.tricks if trick.cards[0][1] == suit]
    return {seat for trick in tricks for seat, card in trick.plays() if card[1] != suit}


def _of_following(count: Count, card: Card) -> dict[Reason, bool]:
    trick, legal, points = count.trick, count.view.legal, count.points
    winners = [c for c in legal if trick._replace(cards=(*trick.cards, c)).best(count.trump) == c]
    if card not in winners:
        keeps_master = any(count.is_master(kept) for kept in count.mine[card[1]] if kept != card)
        return {
            Reason.ASK_FOR_SUIT: keeps_master and said_by(count, card) is Signal.ASKS,
            Reason.FEED_PARTNER: count.partner_has_won() and points[card] > 0,
            Reason.PARTNER_WINNING: trick.winner(count.trump) == count.partner,
            Reason.HOLD_BACK: bool(winners),
            Reason.PLAY_LOW: points[card] == min(points[c] for c in legal),
            Reason.PARTNER_TO_COME: len(trick.cards) == 1,
            Reason.LET_GO: True,
        }
    is_last, is_lowest = len(trick.cards) == 3, card == min(winners, key=count.strength.__getitem__)
    return {
        Reason.CUT: count.cuts(card),
        Reason.WIN_CHEAPLY: is_last and is_lowest and len(winners) > 1,
        Reason.WIN_TRICK: is_last or not count.beats(count.opponents[0], card, trick.cards[0][1]),
        Reason.GO_HIGHER: True,
    }
