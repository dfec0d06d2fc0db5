from collections import Counter
from itertools import islice

import pytest

from engine.bots.core.guessing import deal_hidden, replay_odds
from engine.bots.core.jit import blank
from engine.bots.core.network import Mind
from engine.bots.core.position import Position
from engine.bots.core.search import LEARNED
from engine.bots.core.trials import seed_guesses
from engine.bots.method import Method
from engine.rules import CLASSIC, DECK, PRESETS, Hand, seat_view
from tests.engine.bots.positions import positions
from tests.engine.support import deck_for


def guesses(view, tries):
    """Each seat's eight cards, and the weight of that layout before and after reading the moves."""
    position, mind = Position(view), blank(Mind)
    knowledge, table = position.knowledge, position.table
    knowledge.call_looseness, knowledge.card_looseness, knowledge.whims = Method()[:3]
    seed_guesses(0)
    for _ in range(tries):
        if weight := deal_hidden(knowledge, table):
            hands = dict(zip(view.calls.order, map(int, table.hands), strict=True))
            layout = {s: frozenset(c for c in DECK if hands[s] >> position.numbers[c] & 1) for s in hands}
            yield layout, weight, weight * replay_odds(LEARNED, mind, knowledge, table, position.auction)


def replayed(hand, layout):
    contract, face_up = hand.calls.contract, hand.deal.face_up
    texts = {seat: " ".join(sorted(cards)) for seat, cards in layout.items()}
    deck = deck_for(hand.deal.dealer, face_up, contract.taker, texts)
    other = Hand.dealt(hand.rules, hand.deal.dealer, deck, hand.calls.score)
    for move in hand.moves:
        other = other.after(*move)
    return other


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_a_guess_would_look_just_the_same_to_the_seat(rules):
    unshown = 0
    for hand in islice((hand for hand in positions(rules, seed=1, hands=50) if hand.trick), 0, None, 5):
        view = seat_view(hand, hand.turn)
        layout, _, likelihood = next(guesses(view, tries=20_000))
        seen = seat_view(replayed(hand, layout), view.seat)
        assert likelihood > 0
        assert (set(seen.cards), seen.announced, seen.shown) == (set(view.cards), view.announced, view.shown)
        unshown += any("sira" in kinds and not view.shown[seat] for seat, kinds in enumerate(view.announced))
    assert unshown > 5


def test_layouts_that_fit_count_alike_and_the_true_one_is_among_them():
    late = (
        hand for hand in positions(CLASSIC, seed=2, hands=14) if hand.trick and len(hand.trick.cards) == 1
    )
    choices = 0
    for hand in (hand for hand in late if len(hand.tricks) == 6):
        weights = Counter()
        for layout, weight, _ in guesses(seat_view(hand, hand.turn), tries=1000):
            weights[tuple(layout[seat] for seat in range(4))] += weight
        assert tuple(map(frozenset, hand.deal.all_eight(hand.calls.contract.taker))) in weights
        assert max(weights.values()) < 2.5 * min(weights.values())
        choices += len(weights) > 3
    assert choices > 3


def test_buying_hokm_makes_a_seat_likelier_to_hold_the_jack():
    hand = Hand.dealt(CLASSIC, 3, deck_for(3, "7H", 1, {0: "7S 9S KS 8D TD 8C QC AC"}))
    for call in ("pass", "hokm", "pass", "pass", "pass"):
        hand = hand.after(hand.turn, call)
    layouts = list(guesses(seat_view(hand, 0), tries=1000))
    with_jack = sum(likelihood for layout, _, likelihood in layouts if "JH" in layout[1])
    assert with_jack > 0.45 * sum(likelihood for *_, likelihood in layouts)  # blind chance is 0.3
