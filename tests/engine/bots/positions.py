"""Positions that a player can read. Seat 3 deals, so seat 0 speaks and leads first."""

from itertools import product
from random import Random

from engine.bots import rule_of_thumb
from engine.rules import (
    CLASSIC,
    DECK,
    HOUSE_OPTIONS,
    PRESETS,
    SEATS,
    Calls,
    Contract,
    Hand,
    SeatView,
    Trick,
    house_rules,
    seat_view,
)
from engine.rules.tricks import duty, is_ekka

POLICED = [option for option in HOUSE_OPTIONS if option != "free_play"]  # which has tests of its own
EVERY_TABLE = [
    house_rules(preset, **dict(zip(POLICED, options, strict=True)))
    for preset in PRESETS
    for options in product([False, True], repeat=len(POLICED))
]


def positions(rules, seed, hands):
    """A third of the moves are random, to reach what the bot would never do but a person might."""
    random = Random(seed)
    for _ in range(hands):
        score = (random.randrange(152), random.randrange(152))
        hand = Hand.dealt(rules, random.choice(SEATS), random.sample(DECK, len(DECK)), score)
        while hand.turn is not None:
            yield hand
            view = seat_view(hand, hand.turn)
            move = random.choice(view.legal) if random.random() < 1 / 3 else rule_of_thumb(view)
            hand = hand.after(hand.turn, move)


def views(rules, seed, hands):
    """The same positions, as the seat to move sees them."""
    return (seat_view(hand, hand.turn) for hand in positions(rules, seed, hands))


def asked(five, face_up, after="", *, rules=CLASSIC, score=(0, 0), seat=None):
    """The view of the seat asked after some calls (or of `seat`), when it holds five given cards."""
    calls = Calls.open(rules, score, 3, face_up)
    for call in after.split():
        calls = calls.after(call)
    seat = calls.waiting[0] if seat is None else seat

    cards = five.split()
    deck = [card for card in DECK if card not in (*cards, face_up)]
    deck[3 * seat : 3 * seat] = cards[:3]
    deck[12 + 2 * seat : 12 + 2 * seat] = cards[3:]
    deck.insert(20, face_up)
    hand = Hand.dealt(rules, 3, deck, score)
    for call in after.split():
        hand = hand.after(hand.turn, call)
    return seat_view(hand, seat)


def to_play(held, played="", *, trump=None, buyer=0, rules=CLASSIC, locked=False):
    """The view of the seat to play after some cards, with a comma between tricks."""
    tricks, trick = [], Trick(0)
    for card in played.replace(",", " ").split():
        ekka = trick.ekka if trick.cards else rules.ekka and is_ekka(card, trump, tricks)
        trick = Trick(trick.leader, (*trick.cards, card), ekka)
        if len(trick.cards) == 4:
            tricks, trick = [*tricks, trick], Trick(trick.winner(trump))

    cards = tuple(held.split())
    seen = [*cards, *played.replace(",", " ").split()]
    assert len(cards) == 8 - len(tricks), "the wrong number of cards is held"
    assert len(set(seen) & set(DECK)) == len(seen), "a card is misspelt or used twice"

    contract = Contract("hokm" if trump else "sun", buyer, trump, 2 if locked else 1, locked)
    calls = Calls(rules, (0, 0), (0, 1, 2, 3), seen[0], None, (), contract=contract)  # face-up tells nothing
    legal = tuple(duty(rules, contract, trick, cards)[0])
    nothing = ((),) * 4
    return SeatView(
        seat=trick.turn,
        cards=cards,
        legal=legal,
        turn=trick.turn,
        calls=calls,
        moves=(),
        tricks=tuple(tricks),
        trick=trick,
        announced=nothing,
        shown=nothing,
        result=None,
    )
