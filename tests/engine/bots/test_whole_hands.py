"""What must hold of every move, over seeded hands."""

import pytest

from engine.bots import rule_of_thumb, wants_kawesh
from engine.rules import PRESETS, SEATS, partner_of, seat_view

from .positions import EVERY_TABLE, positions


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(EVERY_TABLE)))
def test_its_move_is_always_legal(seed, rules):
    for hand in positions(rules, seed, hands=12):
        assert rule_of_thumb(seat_view(hand, hand.turn)) in hand.legal(hand.turn)
        if not hand.trick:
            keen = [seat for seat in SEATS if wants_kawesh(seat_view(hand, seat))]
            assert all("kawesh" in hand.legal(seat) for seat in keen)


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_the_order_of_its_cards_changes_nothing(rules):
    for hand in positions(rules, seed=100, hands=20):
        turned = hand._replace(held=tuple(cards[::-1] for cards in hand.held))
        assert rule_of_thumb(seat_view(hand, hand.turn)) == rule_of_thumb(seat_view(turned, hand.turn))


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_last_to_partners_trick_it_spends_no_trump_or_ace_that_it_could_keep(rules):
    checked = 0
    for hand in positions(rules, seed=200, hands=80):
        view = seat_view(hand, hand.turn)
        if (
            view.trick
            and len(view.trick.cards) == 3
            and view.trick.winner(view.trump) == partner_of(view.seat)
        ):
            spare = [card for card in view.legal if card[1] != view.trump and card[0] != "A"]
            if spare:
                assert rule_of_thumb(view) in spare
                checked += 1
    assert checked > 50
