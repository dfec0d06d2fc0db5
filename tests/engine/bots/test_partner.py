"""The bots as a person's partner."""

import pytest

from engine.bots import Level, choose, weigh
from engine.bots.counting import Count
from engine.bots.manners import favours
from engine.bots.signals import Signal, partners_signals
from engine.rules import PRESETS, partner_of

from .positions import to_play, views

pytestmark = pytest.mark.usefixtures("core")

ASKS, SHOWS_STRENGTH, REFUSES = Signal


def card(*args, level=Level.EXPERT, **kwargs):
    return choose(to_play(*args, **kwargs), level, think_ms=20, seed=0)


def favourites(*args, **kwargs):
    favour = favours(to_play(*args, **kwargs))
    return {card for card in favour if favour[card] == max(favour.values())}


def on_partners_trick(rules):
    for view in views(rules, seed=1, hands=150):
        trick = view.trick
        void = trick and trick.cards and all(card[1] != trick.cards[0][1] for card in view.cards)
        if void and trick.winner(view.trump) == partner_of(view.seat):
            yield view, choose(view, Level.EXPERT, think_ms=0.5, seed=0)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_last_and_void_it_keeps_its_trumps_and_gives_partner_points(rules, level):
    assert card("JH 7H TH TD 8D 9C 7C QC", "7S KS 8S", trump="H", rules=rules, level=level) == "TD"


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_it_never_cuts_a_trick_that_is_won_nor_throws_an_ace_by_accident(rules):
    could_cut = could_throw = 0
    for view, move in on_partners_trick(rules):
        plain = [card for card in view.legal if card[1] != view.trump]
        if len(view.trick.cards) == 3 and plain:
            assert move in plain
            could_cut += len(plain) < len(view.legal)
        if any(card[0] != "A" for card in plain):
            could_throw += any(card[0] == "A" for card in plain)
            if move in plain and move[0] == "A":
                count = Count(view)
                plainly_best = all(worth.loss > 0 for card, worth in weigh(view).items() if card != move)
                assert plainly_best or count.is_master(count.mine[move[1]][1])
    assert min(could_cut, could_throw) > 5


@pytest.mark.parametrize(
    ("hearts", "may_throw"),
    [("AH TH KH", True), ("AH TH 7H", False), ("AH KH QH", False), ("AH 8C 9C", False)],
)
def test_a_barqiya_needs_the_rest_of_the_suit(hearts, may_throw):
    assert (favours(to_play(f"{hearts} 7D 8D QD 7C QC", "AS 8S"))["AH"] > -1) == may_throw


@pytest.mark.parametrize(
    ("played", "said"),
    [
        ("AS 7S 7H 8S, TS 9S 7D JS", {"H": REFUSES, "D": REFUSES}),
        ("AS 7S 7H 8S, TS 9S QH JS", {"H": ASKS}),
        ("AS 7S QH 8S, TS 9S 7H JS", {"H": REFUSES}),
        ("AS 7S AH 8S, TS 9S 7D JS", {"H": ASKS, "D": REFUSES}),
        ("7S AS 7H 8S, 9S 8H JS TS", {"H": SHOWS_STRENGTH}),
    ],
)
def test_it_reads_partners_discards(played, said):
    assert partners_signals(to_play("9H JH 9D JD 9C JC", played)) == said


def test_a_signal_is_spent_once_its_suit_is_led():
    assert partners_signals(to_play("9H JH 9D JD 9C JC", "AS 7S AH 8S, TH 7H 8H QH")) == {}


def test_a_cut_is_no_signal():
    assert partners_signals(to_play("9H JH 9D JD 9C JC KC", "7S AS 7H 8S, 7D 8D", trump="H")) == {}


@pytest.mark.parametrize(("suit", "other"), ["HD", "DH"])
@pytest.mark.parametrize("first", ["7", "A"], ids=["low then high", "barqiya"])
def test_it_leads_the_suit_that_partner_asked_for(suit, other, first):
    played = f"AS 7S {first}{suit} 8S, TS 9S Q{suit} JS"
    assert card(f"9{suit} J{suit} 9{other} J{other} 8C QC", played)[1] == suit


@pytest.mark.parametrize(("strong", "weak"), ["HD", "DH"])
def test_its_own_discards_tell_the_truth(strong, weak):
    held = f"A{strong} K{strong} 7{strong} Q{weak} 9{weak} 7{weak} TC JC"
    assert favours(to_play(held, "AS 8S"))["7" + weak] > favours(to_play(held, "AS 8S"))["7" + strong]
    assert favourites(held, "AS") == {"7" + strong}

    low_then_high = favours(
        to_play(f"A{strong} 9{strong} 9{weak} 8{weak} 7{weak} TC JC", f"AS 8S 7{strong} 9S, TS JS")
    )
    assert low_then_high["9" + strong] > 0


def test_it_favours_returning_partners_suit():
    assert favourites("8D 9D 8C 9C 7H 8H", "7S 8S AS 9S, 7D JD AD QD") == {"8D", "9D"}


def test_the_buyer_draws_trumps():
    assert card("JH 9H QH 7H AS TS 8D 7C", trump="H") in ("JH", "9H")
