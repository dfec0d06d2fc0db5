from itertools import combinations
from random import Random

import pytest

from engine.rules import CLASSIC, MAJLIS, SEATS, Refusal, sawa_leads, sawa_moves, seat_view

from .support import cards, random_hand, redealt
from .tables import EVERY_RULES, after, bought, rules_id, table


def leads(hand, seat=0):
    order = sawa_leads(seat_view(hand, seat))
    return order and " ".join(order)


def cannot_fail(hand, seat, order):
    """Whether leading in this order takes every trick left, whatever the others play."""
    if not hand.trick or not hand.trick.cards:
        if hand.tricks[-1].winner(hand.calls.contract.trump) != seat:
            return False
        return not order or cannot_fail(hand.after(seat, order[0]), seat, order[1:])
    return all(cannot_fail(hand.after(hand.turn, card), seat, order) for card in hand.legal(hand.turn))


def every_layout(hand, seat):
    """Each way to share out the hidden cards that agrees with the play and with what was shown."""
    others = [other for other in SEATS if other != seat]
    hidden, count = {card for other in others for card in hand.held[other]}, len(hand.held[seat])
    known = {
        other: {card for project in hand.projects.counted[other] for card in project.cards}
        for other in others
    }
    known.get(hand.calls.contract.taker, set()).add(hand.deal.face_up)
    for first in combinations(sorted(hidden), count):
        for second in combinations(sorted(hidden.difference(first)), count):
            held = dict(zip(others, (first, second, tuple(sorted(hidden - {*first, *second}))), strict=True))
            if all(known[other] & hidden <= set(held[other]) for other in others):
                yield from _played_again(hand, {seat: hand.held[seat], **held})


def _played_again(hand, held):
    plays = [play for trick in hand.tricks for play in trick.plays()]
    eight = tuple(held[seat] + tuple(card for player, card in plays if player == seat) for seat in SEATS)
    other = hand._replace(held=eight, tricks=(), trick=hand.tricks[0]._replace(cards=(), ekka=False))
    try:
        for play in plays:
            other = other.after(*play)
    except Refusal:
        return
    yield other


def offers(rng, rules):
    """Each Sawa offered in an endless run of random hands."""
    while True:
        for hand in random_hand(rng, rules):
            if hand.tricks and hand.trick and (order := sawa_leads(seat_view(hand, hand.turn))):
                yield hand, order


@pytest.mark.parametrize(
    ("call", "held", "order"),
    [
        ("sun", "AS TS KS AH TH AD AC", "AS TS KS AH TH AD TD AC"),
        ("sun", "AS TS QS AH TH AD AC", None),  # the King may be guarded
        ("sun", "AS TS KS QS JS 7S AD", "AS TS KS QS JS 7S AD TD"),  # the 9 and the 8 will have fallen
        ("hokm", "JD 9D AD KD AS AH AC", "JD 9D AD TD KD AS AH AC"),
        ("hokm", "JD 9D AS TS AH TH AC", None),  # one seat may hold more trumps
        ("hokm", "9D AD KD QD 8D 7D AS", None),  # the Jack is out
    ],
)
def test_sawa_is_offered_only_when_certain(call, held, order):
    assert leads(bought(CLASSIC, call, {0: held}, "TD")) == order


def test_a_locked_hand_cannot_draw_trumps_first():
    calls = "0 hokm, 1 pass, 2 pass, 3 pass, 0 hokm:D, 1 double:locked, 0 pass"
    assert leads(table(MAJLIS, calls, "TD", {0: "JD 9D AD KD AS AH AC"})) is None
    assert leads(table(MAJLIS, calls, "TD", {0: "JD 9D AD KD QD 8D 7D"})) == "JD 9D AD TD KD QD 8D 7D"


def test_only_the_seat_on_lead_is_offered_it():
    hands = {1: "AS TS KS AH TH AD TD AC", 0: "7S"}
    assert leads(table(CLASSIC, hands=hands), 1) is None
    assert leads(bought(CLASSIC, "sun", hands), 1) is None
    assert sawa_moves(after(bought(CLASSIC, "sun", hands), "0 7S"), 1) is None


def test_the_table_plays_it_out_as_ordinary_moves():
    hand = bought(CLASSIC, "sun", {0: "AS TS KS AH TH AD AC"}, "TD")
    moves = sawa_moves(hand, 0)
    for move in moves:
        hand = hand.after(*move)
    assert tuple(card for seat, card in moves if seat == 0) == cards("AS TS KS AH TH AD TD AC")
    assert hand.result.takings.kaboot == 0


@pytest.mark.parametrize("rules", EVERY_RULES, ids=rules_id)
def test_a_sawa_cannot_fail_against_any_layout_or_any_play(rules):
    found = (offer for offer in offers(Random(rules_id(rules)), rules) if len(offer[1]) == 2)
    for _ in range(3):
        hand, order = next(found)
        layouts = list(every_layout(hand, hand.turn))
        assert layouts
        assert all(cannot_fail(layout, hand.turn, order) for layout in layouts)


@pytest.mark.parametrize("rules", [CLASSIC, MAJLIS], ids=rules_id)
def test_nor_can_a_longer_one_against_a_sample_of_layouts(rules):
    rng = Random(rules.preset)
    found = (offer for offer in offers(rng, rules) if len(offer[1]) in (3, 4))
    for _ in range(8):
        hand, order = next(found)
        for _ in range(4 if len(order) == 3 else 1):
            assert cannot_fail(redealt(hand, hand.turn, rng) or hand, hand.turn, order)
