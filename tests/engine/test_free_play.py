"""Section 9 of the rules, by example and against a plain reading of it."""

from functools import cache
from itertools import product
from random import Random

import pytest

from engine.bots import Level, choose, hint, interruption, load_core, weigh
from engine.bots.protocol import read_view, write_view
from engine.record import replay
from engine.record.export import export_record
from engine.record.report import json_report
from engine.record.sheet import score_sheet
from engine.rules import DECK, SEATS, Contract, Hand, Reason, Refusal, house_rules, seat_view
from engine.rules.free_play import MOVES, is_true_sawa
from engine.rules.tricks import Trick, duty

from .support import deck_for, random_hand

FREE = [house_rules(preset, free_play=True) for preset in ("classic", "majlis")]
#: Seat 0 holds a Sira and the Baloot of hearts, and seat 1 a Fifty.
DEAL = deck_for(
    3,
    "JH",
    0,
    {
        0: "9H AH AS TS 7D JH KH QH",
        1: "KD QD JD TD 7H KS 8S TC",
        2: "AD 9D QS TH QC 8H JS 9C",
        3: "7S 9S 8D 7C 8C AC KC JC",
    },
)
HOKM = "0 hokm, 1 pass, 2 pass, 3 pass"
FIRST = "0 AS, 1 8S, 2 JS, 3 7S"


def played(moves, rules=FREE[0]):
    hand = Hand.dealt(rules, 3, DEAL)
    for move in moves.split(", "):
        hand = hand.after(int(move[0]), move[2:])
    return hand


@pytest.mark.parametrize(
    ("moves", "foul", "points"),
    [
        (f"{FIRST}, 0 qayd:8S", None, (2, 16)),  # the classic Baloot stays with its holder
        (f"{FIRST}, 1 qayd:AS", None, (25 + 2, 0)),  # the callers have no trick
        ("0 AS, 1 TC, 2 JS, 3 7S, 2 qayd:TC", "revoke", (27, 0)),
        ("0 AS, 1 8S, 2 9C, 3 7S, 3 qayd:9C", "revoke", (2, 25)),  # the trick that it fouled in is not honest
        (f"{FIRST}, 0 TS, 1 KS, 2 9C, 1 qayd:9C", "revoke", (2, 16)),
        ("0 7D, 1 KD, 2 9D, 3 8D, 1 TC, 2 9C, 3 AC, 0 AS, 1 qayd:AS", "no_cut", (2, 25)),
        ("0 QH, 1 7H, 2 8H, 3 7S, 1 qayd:8H", "no_overtrump", (2, 25)),
        ("0 declare, 0 AS, 1 declare, 1 8S, 2 JS, 3 7S, 0 qayd:8S", None, (2, 16 + 5)),
        ("0 AS, 1 declare, 1 8S, 2 JS, 3 7S, 1 qayd:JS", None, (25 + 5 + 2, 0)),
    ],
)
def test_a_qayd_ends_the_hand(moves, foul, points):
    result = played(f"{HOKM}, {moves}").result
    assert (result.outcome, result.qayd.foul, result.points) == ("qayd", foul, points)


@pytest.mark.parametrize(
    ("raises", "foul", "points"),
    [
        ("1 double:locked, 0 pass", "locked", (0, 32 + 2)),
        ("1 double, 0 triple, 1 four, 0 gahwa", None, (152, 0)),
    ],
)
def test_the_level_multiplies_the_penalty_and_majlis_gives_the_baloot_to_the_winners(raises, foul, points):
    result = played(f"{HOKM}, 0 hokm:H, {raises}, 0 JH, 1 7H, 2 8H, 3 7S, 3 qayd:JH", FREE[1]).result
    assert (result.qayd.foul, result.points) == (foul, points)


SWEEP = f"{HOKM}, 0 JH, 1 7H, 2 8H, 3 7C, 0 9H, 1 TC, 2 TH, 3 8C, 0 AS, 1 8S, 2 JS, 3 7S"


@pytest.mark.parametrize(
    ("moves", "outcome", "points"),
    [
        ("0 TS, 1 KS, 2 QS, 3 9S, 0 sawa, 3 close", "played", (27, 0)),  # false, and nobody says so
        ("0 TS, 1 KS, 2 QS, 3 9S, 0 sawa, 1 qayd:sawa", "qayd", (2, 16)),
    ],
)
def test_a_sawa_stands_unless_it_is_called(moves, outcome, points):
    result = played(f"{SWEEP}, {moves}").result
    assert (result.outcome, result.points) == (outcome, points)


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        (f"{HOKM}, 0 AS, 1 TC", "0 qayd:TC", Reason.QAYD_TOO_EARLY),
        (f"{HOKM}, {FIRST}", "0 qayd:JS", Reason.NOT_THEIRS),
        (f"{HOKM}, {FIRST}", "0 declare", Reason.NOTHING_TO_DECLARE),
        (f"{HOKM}, 0 declare", "0 declare", Reason.NOTHING_TO_DECLARE),
        (SWEEP, "0 sawa", Reason.SAWA_NOT_NOW),
        (SWEEP, "0 close", Reason.CLOSE_TOO_EARLY),
        (f"{SWEEP}, 0 TS, 1 KS, 2 QS, 3 9S, 0 sawa", "2 qayd:KS", Reason.QAYD_AFTER_SAWA),
        (f"{SWEEP}, 0 TS, 1 KS, 2 QS, 3 9S, 0 sawa", "1 qayd:7D", Reason.NOT_THEIRS),
        (f"{SWEEP}, 0 TS, 1 KS, 2 QS, 3 9S, 0 sawa", "3 AC", Reason.ONLY_CLOSE),
    ],
)
def test_what_is_refused(before, move, reason):
    with pytest.raises(Refusal) as refused:
        played(f"{before}, {move}")
    assert refused.value.reason is reason


def plainly_true(rules, contract, held, claimer):
    """Tries every play that section 4 allows."""

    @cache
    def wins(held, trick):
        if len(trick.cards) == 4:
            return trick.winner(contract.trump) == claimer and wins(held, Trick(claimer))
        seat = trick.turn

        def after(card):
            rest = tuple(tuple(c for c in cards if c != card) for cards in held)
            return wins(rest, trick._replace(cards=(*trick.cards, card)))

        choices = map(after, duty(rules, contract, trick, held[seat])[0])
        return not held[seat] or (any(choices) if seat == claimer else all(choices))

    return wins(held, Trick(claimer))


def test_the_check_of_a_sawa_agrees_with_trying_every_play():
    rng, verdicts = Random(1), []
    for rules, size, _ in product(FREE, (2, 3, 4), range(150)):
        trump = rng.choice([None, "H", "H"])
        contract = Contract("hokm" if trump else "sun", 0, trump, locked=bool(trump) and rng.random() < 0.4)
        high = rng.sample([card for card in DECK if card[0] in "ATK" or card in ("JH", "9H")], size)
        rest = rng.sample([c for c in DECK if c not in high and c[0] != "A" and rng.random() < 0.9], 3 * size)
        held = (tuple(high), *(tuple(rest[n::3]) for n in range(3)))
        verdicts.append(is_true_sawa(contract, held, 0))
        assert verdicts[-1] == plainly_true(rules, contract, held, 0), (contract, held)
    assert 100 < sum(verdicts) < len(verdicts) - 100


@pytest.mark.parametrize("rules", FREE, ids=["classic", "majlis"])
def test_random_hands_accept_what_they_list_and_survive_the_record_and_the_protocol(rules):
    rng, outcomes = Random(2), set()
    for _ in range(60):
        states = list(random_hand(rng, rules, score=(0, 0)))
        for hand in rng.sample(states, 3 if len(states) > 3 else 1):
            for seat, move in product(SEATS, (*DECK, *MOVES)):
                try:
                    assert hand.after(seat, move)
                    assert move in hand.legal(seat)
                except Refusal:
                    assert move not in hand.legal(seat)
        for hand in states[:-1]:
            assert read_view(write_view(view := seat_view(hand, hand.turn))) == view
        again = replay(export_record(rules, [(*states[-1].deal, states[-1].moves)]))
        assert again.results == [states[-1].result]
        assert ("card_points" in json_report(again)) == (again.results[0].outcome == "played")
        assert ("called seat" in score_sheet(1, again)) == (again.results[0].outcome == "qayd")
        outcomes.add(again.results[0].outcome)
    assert outcomes >= {"played", "qayd"}


def against_a_cheat(rng, level, think_ms=0):
    """Seat 0 fouls once if it can, and never declares. Returns the hand, and whether it did foul."""
    hand, fouled = Hand.dealt(FREE[1], 3, rng.sample(DECK, 32)), False
    while (seat := hand.turn) is not None:
        view = seat_view(hand, seat)
        if call := hand.tricks and interruption(seat_view(hand, 1), level):
            return hand.after(1, call), fouled
        if seat == 0 and view.trick:
            fouls = [] if fouled else [card for card in view.cards if card not in view.clean]
            move, fouled = rng.choice(fouls or view.clean), fouled or bool(fouls)
        else:
            move = choose(view, level, think_ms=think_ms, seed=0)
            assert move not in DECK or move in view.clean
            assert move == "declare" or "declare" not in view.legal
        hand = hand.after(seat, move)
    return hand, fouled


@pytest.mark.parametrize(
    ("level", "least", "most"), [(Level.EXPERT, 1, 1), (Level.NORMAL, 0.65, 0.92), (Level.EASY, 0.08, 0.35)]
)
def test_bots_never_foul_are_never_wrong_and_catch_by_their_level(level, least, most):
    rng = Random(3)
    hands = [hand for hand, fouled in (against_a_cheat(rng, level) for _ in range(250)) if fouled]
    calls = [hand.result.qayd for hand in hands if hand.result.qayd]
    assert all(qayd.foul and qayd.accused == 0 for qayd in calls)
    could = [hand for hand in hands if hand.claimer not in (1, 3)]  # no Qayd after its own side's Sawa
    assert least <= len(calls) / len(could) <= most


def test_the_expert_still_searches_after_its_partner_has_fouled():
    load_core()
    hand = played(f"{HOKM}, 0 AS, 1 8S, 2 9C, 3 7S, 0 TS, 1 KS, 2 JS, 3 9S")
    worths = weigh(seat_view(hand, 0))
    assert set(worths) == set(hand.held[0])
    assert max(worth.error for worth in worths.values()) < 2  # with no layout that fits, it is 16


def test_a_hint_is_never_a_foul():
    assert hint(seat_view(played(HOKM), 0), think_ms=0).move == "declare"
    assert hint(seat_view(played(f"{HOKM}, 0 AS, 1 declare"), 1), think_ms=0).move in ("KS", "8S")
