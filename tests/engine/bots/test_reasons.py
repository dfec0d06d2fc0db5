"""Each reason is checked against the true cards, and against what the rules let happen next."""

from random import Random

import pytest

from engine.bots import Hint, Reason, hint, reason_for, rule_of_thumb
from engine.bots.explaining import clue_for, equal_to
from engine.rules import MAJLIS, PRESETS, partner_of, sawa_moves, seat_view, team_of
from engine.rules.cards import POINTS, STRENGTH, SUITS
from engine.rules.projects import best_projects
from tests.engine.support import random_hand

from .positions import asked, positions, to_play, views


def trick_winners(hand):
    """Who may take the trick in play, over every legal way to finish it."""
    if not hand.trick or not hand.trick.cards:
        return {hand.tricks[-1].winner(hand.calls.contract.trump)}
    return set().union(*(trick_winners(hand.after(hand.turn, card)) for card in hand.legal(hand.turn)))


def true_of_call(hand, call, reason):
    seat, face_up, five = hand.turn, hand.deal.face_up, hand.held[hand.turn]
    contract = None if call == "kawesh" else hand.calls.after(call).contract
    cards = (*five, face_up) if contract and contract.taker == seat else five
    suits = (contract.trump or SUITS.replace(face_up[1], "")) if contract and contract.game == "hokm" else ""
    return {
        Reason.KAWESH: lambda: all(card[0] in "789" for card in five),
        Reason.TOP_TRUMPS: lambda: any({"J" + suit, "9" + suit} <= set(cards) for suit in suits),
        Reason.LONG_TRUMPS: lambda: any("".join(cards).count(suit) >= 3 for suit in suits),
        Reason.ACES: lambda: "".join(cards).count("A") >= 2,
        Reason.PROJECT: lambda: best_projects(cards, None),
        Reason.PARTNER_BOUGHT: lambda: call == "pass" and contract.buyer == partner_of(seat),
        Reason.WEAK_HAND: lambda: not set("AJ") & set("".join(five)),
        Reason.HIGH_TRUMP: lambda: any(
            {"J" + suit, "9" + suit} & set(cards) and "".join(cards).count(suit) > 1 for suit in suits
        ),
        Reason.ACE_AND_TEN: lambda: any("A" + card[1] in cards for card in cards if card[0] == "T"),
        Reason.RAISE: lambda: contract.level > hand.calls.contract.level,
        Reason.FACE_UP: lambda: team_of(contract.taker) == team_of(seat),
        Reason.KEEP_STAKES: lambda: call == "pass" and "sun" not in hand.legal(seat) and len(five) == 5,
        Reason.DEFEND: lambda: call == "pass" and team_of(contract.buyer) != team_of(seat),
        Reason.THIN_HAND: lambda: call == "pass" and "".join((*five, face_up)).count("A") < 2,
        Reason.RISKY_BUY: lambda: call == "pass" and "sun" in hand.legal(seat),
    }[reason]()


def true_of_card(hand, card, reason):
    seat, contract, trick, legal = hand.turn, hand.calls.contract, hand.trick, hand.legal(hand.turn)
    trump, partner, after = contract.trump, partner_of(seat), hand.after(seat, card)
    strength, points = STRENGTH[trump], POINTS[trump]
    others = [c for other in range(4) if other != seat for c in hand.held[other] if c[1] == card[1]]
    winners = [c for c in legal if trick._replace(cards=(*trick.cards, c)).best(trump) == c]
    in_suit = [t for t in hand.tricks if t.cards[0][1] == card[1]]
    discards = [c for t in hand.tricks if t not in in_suit for s, c in t.plays() if s == partner]
    kept = [c for c in hand.held[seat] if c != card]
    out = [c for other in range(4) if other != seat for c in hand.held[other]]
    above = {c: sum(o[1] == c[1] and strength[o] > strength[c] for o in out) for c in hand.held[seat]}
    void = {other for other in range(4) if all(c[1] != card[1] for c in hand.held[other])}
    return {
        Reason.PARTNER_CUTS: lambda: trump and partner in void,
        Reason.FORCE_TRUMP: lambda: trump and void - {partner},
        Reason.SET_UP: lambda: min(above[c] for c in kept if c[1] == card[1]) == 1,
        Reason.MAKE_VOID: lambda: card[1] not in "".join(kept) and trump in "".join(kept),
        Reason.KEEP_MASTER: lambda: any(not above[c] for c in kept),
        Reason.NO_MASTER: lambda: all(above.values()),
        Reason.ASK_FOR_SUIT: lambda: any(not above[c] for c in kept if c[1] == card[1] != trick.cards[0][1]),
        Reason.HOLD_BACK: lambda: winners and card not in winners,
        Reason.PARTNER_TO_COME: lambda: not winners and len(trick.cards) == 1 and points[card] > 0,
        Reason.LET_GO: lambda: not winners and any(points[c] < points[card] for c in legal),
        Reason.GO_HIGHER: lambda: card in winners and len(trick.cards) < 3,
        Reason.TAKES_THE_REST: lambda: sawa_moves(hand, seat)[0] == (seat, card),
        Reason.DRAW_TRUMPS: lambda: card[1] == trump and team_of(contract.buyer) == team_of(seat) and others,
        Reason.MASTER: lambda: all(strength[c] < strength[card] for c in others),
        Reason.ANSWER_SIGNAL: lambda: any(c[1] == card[1] for c in discards),
        Reason.RETURN_SUIT: lambda: in_suit[0].leader == partner,
        Reason.LEAD_LOW: lambda: not trick.cards and points[card] == 0,
        Reason.FEED_PARTNER: lambda: trick_winners(after) == {partner} and points[card] > 0,
        Reason.PARTNER_WINNING: lambda: trick.winner(trump) == partner and card not in winners,
        Reason.WIN_CHEAPLY: lambda: len(trick.cards) == 3 and card == min(winners, key=strength.get),
        Reason.CUT: lambda: card in winners and card[1] == trump != trick.cards[0][1],
        Reason.WIN_TRICK: lambda: card in winners and trick_winners(after) <= {seat, partner},
        Reason.PLAY_LOW: lambda: (
            not winners and trick.winner(trump) != partner and points[card] == min(map(points.get, legal))
        ),
    }[reason]()


def test_every_reason_is_true_of_its_position():
    rng, given = Random(1), set()
    hands = [hand for rules in PRESETS.values() for hand in positions(rules, seed=1, hands=40)]
    hands += [hand for _ in range(20) for hand in random_hand(rng, MAJLIS) if not hand.result]
    for hand in hands:
        view = seat_view(hand, hand.turn)
        for move in view.legal:
            given.add(reason := reason_for(view, move))
            if reason is Reason.ONLY_MOVE:
                assert view.legal == (move,)
            else:
                assert (true_of_card if hand.trick else true_of_call)(hand, move, reason), (
                    view,
                    move,
                    reason,
                )
    assert given == set(Reason) - {Reason.PROJECT_HELD, Reason.CLAIM}


def test_a_hint_is_the_experts_move_with_its_reason(core):
    assert hint(asked("JH 9H AH AS 8C", "7H"), think_ms=5) == Hint("hokm", Reason.TOP_TRUMPS)


def test_a_hint_without_a_search_is_the_usual_move(no_core):
    for view in views(MAJLIS, seed=2, hands=5):
        move = rule_of_thumb(view)
        assert hint(view) == (move, reason_for(view, move))


@pytest.mark.parametrize(
    ("held", "played", "card", "reason", "clue"),
    [
        ("9H JH 9D JD 8C QC", "AS 7S 7H 8S, TS 9S QH JS", "9H", Reason.ANSWER_SIGNAL, ("QH", 2)),
        ("TS 9H JH 9D JD 8C QC", "AS 7S 9S 8S", "TS", Reason.MASTER, ("AS", 1)),
        ("8D 9D 8C 9C 7H 8H", "7S 8S AS 9S, 7D JD AD QD", "8D", Reason.RETURN_SUIT, ("7D", 2)),
        ("AH 9H JH 9D JD 8C QC", "AS 7S 9S 8S", "AH", Reason.MASTER, None),
    ],
)
def test_a_reason_names_the_card_that_told_it_so(held, played, card, reason, clue):
    view = to_play(held, played)
    assert reason_for(view, card) is reason
    assert clue_for(view, card, reason) == clue


@pytest.mark.parametrize(("played", "equal"), [("AD 8S 7D 8D", "9S"), ("AD 9D 7D 8D", None)])
def test_cards_are_equal_once_nothing_lies_between_them(played, equal):
    assert equal_to(to_play("7S 9S JS 9H JH 8C QC", played), "7S") == equal
