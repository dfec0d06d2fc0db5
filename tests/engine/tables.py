"""Hands set up in a line or two. Seat 3 deals, so seats 0 to 3 are first to fourth."""

from itertools import product

from engine.rules import HOUSE_OPTIONS, PRESETS, SEATS, Hand, house_rules

from .support import deck_for

POLICED = [option for option in HOUSE_OPTIONS if option != "free_play"]  # which has tests of its own
EVERY_RULES = [
    house_rules(preset, **dict(zip(POLICED, settings, strict=True)))
    for preset in PRESETS
    for settings in product((False, True), repeat=len(POLICED))
]
EIGHT_PASSES = ", ".join(f"{seat} pass" for seat in SEATS * 2)
#: With diamonds as trumps, seat 0 has two Siras and the Baloot, and seat 1 has a 50.
HANDS = {
    0: "KD QD 7S 8S 9S JD AH 7C",
    1: "AC KC QC JC AS 7D 8D 7H",
    2: "TS QS 9D AD 8H TH QH 8C",
    3: "JS KS TD 9H JH KH 9C TC",
}


def rules_id(rules):
    return "-".join([rules.preset, *(option for option in HOUSE_OPTIONS if getattr(rules, option))])


def after(game, moves):
    """A hand or a match after `"0 pass, 1 hokm"`."""
    for move in filter(None, moves.split(",")):
        seat, token = move.split()
        game = game.after(int(seat), token)
    return game


def table(rules, moves="", face_up="JD", hands=None, taker=0, score=(0, 0)):
    return after(Hand.dealt(rules, 3, deck_for(3, face_up, taker, hands or {}), score), moves)


def bought(rules, call, hands, face_up="JD"):
    """First has bought at once, nobody has objected, and first is to lead."""
    hand = table(rules, f"0 {call}", face_up, hands)
    while not hand.trick:
        hand = hand.after(hand.turn, hand.legal(hand.turn)[0])
    return hand


def played_out(hand):
    while not hand.result:
        hand = hand.after(hand.turn, hand.legal(hand.turn)[0])
    return hand


def asked(hand):
    """Who is to speak and what they may say, as in `"0: pass sun"`."""
    return f"{hand.turn}: {' '.join(hand.legal(hand.turn))}"
