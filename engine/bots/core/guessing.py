"""Guessing the hidden cards: layouts that fit all that a seat knows, and how likely each is."""

from math import exp
from random import random
from typing import Annotated, Any

from .auction import STEP, Auction, begin
from .bits import EVERY_CARD, NO_TRUMP, SUIT, draw, highest, lowest, size
from .customs import usual_call, usual_card
from .jit import compiled, record
from .network import Learned, Mind
from .playout import choices
from .projects import NO_PROJECT, PROJECT_CARDS, PROJECT_POINTS, best_projects
from .table import Table, legal, play

UNTOLD = -1
MOST_CALLS = 24
SPLITS = 3  # how many guesses at which five of a seat's eight cards it made its calls on
ASKED_ODDS, REFUSED_ODDS = 5.0, 0.8  # for partner holding the best card of a suit that it signalled

#: All of it comes from one seat's view.
Knowledge = Annotated[
    Any,
    record(
        seat="i8",
        placed=("i8", 4),  # by seat, the cards known to have been dealt to it
        possible=("i8", 4),  # and those that may have been
        announced=("i8", (4, 2)),  # by seat, the card points of its two projects, or UNTOLD
        shown=("i8", 4),
        asked="i8",  # cards that partner's signals speak for
        refused="i8",  # and against
        call_count="i8",
        steps=("i8", MOST_CALLS + 1),  # where the auction stood before each call, and where it is now
        calls=("i8", MOST_CALLS),
        contract=STEP.dtype,
        lawless="i8",  # someone has fouled, or kept a project quiet, so the cards played tell nothing
        card_count="i8",
        cards=("i8", 32),  # as played
        # How loosely others are taken to play: a move this much worse is e times less likely.
        call_looseness="f8",
        card_looseness="f8",
        whims="f8",  # the share of their moves that tell nothing
    ),
]


@compiled
def _pin_projects(knowledge: Knowledge, table: Table, seat: int, pile: int) -> float:
    """Gives a seat projects of the kinds that it announced and never showed, which chance seldom would."""
    sun, ways, pinned = int(knowledge.contract.trump == NO_TRUMP), 1.0, 0
    for points in knowledge.announced[seat]:
        if points <= 0 or knowledge.shown[seat]:
            continue
        within, fitting, chosen = (table.hands[seat] | pile & knowledge.possible[seat]) & ~pinned, 0, 0
        for project in range(NO_PROJECT):
            if PROJECT_POINTS[sun, project] == points and not PROJECT_CARDS[sun, project] & ~within:
                fitting += 1
                chosen = PROJECT_CARDS[sun, project] if random() * fitting < 1 else chosen
        ways *= fitting
        pinned |= chosen
    table.hands[seat] |= pinned
    return ways


@compiled
def fits(knowledge: Knowledge, table: Table) -> bool:
    """Readies a dealt table, and says whether it would have announced and shown what the true one did."""
    begin(table, knowledge.contract)
    sun = int(table.trump == NO_TRUMP)
    for seat in range(4):
        if size(table.hands[seat]) != 8:
            return False
        if knowledge.lawless:
            continue
        one, other = best_projects(table.hands[seat], sun)
        told = knowledge.announced[seat, 0], knowledge.announced[seat, 1]
        if told[0] != UNTOLD and told != (PROJECT_POINTS[sun, one], PROJECT_POINTS[sun, other]):
            return False
        if knowledge.card_count > 3 and table.shown[seat] != knowledge.shown[seat]:
            return False
    return True


@compiled
def deal_hidden(knowledge: Knowledge, table: Table) -> float:
    """Deals eight cards a seat. Returns the weight that makes all fitting layouts count alike, or 0."""
    pile, weight = EVERY_CARD, 1.0
    for seat in range(4):
        table.hands[seat] = knowledge.placed[seat]
        pile &= ~table.hands[seat]
    for seat in range(4):
        if seat != knowledge.seat:
            weight *= _pin_projects(knowledge, table, seat, pile)
            pile &= ~table.hands[seat]

    def room(seat: int, card: int) -> int:
        return int(max(8 - size(table.hands[seat]), 0) * (knowledge.possible[seat] >> card & 1))

    free = EVERY_CARD  # the cards that may lie anywhere go last, so that there is room for the others
    for seat in range(4):
        free &= EVERY_CARD if seat == knowledge.seat else knowledge.possible[seat]
    while pile and weight:
        card = lowest(pile & ~free or pile)
        pile ^= 1 << card
        places = room(0, card) + room(1, card) + room(2, card) + room(3, card)
        if not places:
            return 0.0
        place, owner = int(random() * places), 0
        while place >= room(owner, card):
            place -= room(owner, card)
            owner += 1
        weight *= places / room(owner, card)
        table.hands[owner] |= 1 << card
    return weight if weight and fits(knowledge, table) else 0.0


@compiled
def _likelihood(mind: Mind, moves: int, best: int, move: int, looseness: float, whims: float) -> float:
    total, rest = 0.0, moves
    while rest:
        total += exp((mind.worth[lowest(rest)] - mind.worth[best]) / looseness)
        rest &= rest - 1
    share = exp((mind.worth[move] - mind.worth[best]) / looseness) / total
    return float((1 - whims) * share + whims / size(moves))


@compiled
def call_odds(
    learned: Learned, mind: Mind, knowledge: Knowledge, table: Table, auction: Auction, seat: int, five: int
) -> float:
    """How likely a seat was to make its calls, on five given cards."""
    odds = 1.0
    for place in range(knowledge.call_count if knowledge.call_looseness else 0):
        step, call = auction[knowledge.steps[place]], knowledge.calls[place]
        if step.seat == seat:
            best = usual_call(learned, mind, table, step, five)
            odds *= _likelihood(mind, step.offered, best, call, knowledge.call_looseness, knowledge.whims / 4)
    return odds


@compiled
def replay_odds(learned: Learned, mind: Mind, knowledge: Knowledge, table: Table, auction: Auction) -> float:
    """How likely the others were to do all that they did, on a fresh table. It is played up to now."""
    partners = table.hands[knowledge.seat ^ 2]
    odds = ASKED_ODDS ** size(partners & knowledge.asked) * REFUSED_ODDS ** size(partners & knowledge.refused)
    for seat in range(4):
        if seat != knowledge.seat:
            dealt, total = table.hands[seat] & ~(1 << table.face_up), 0.0
            for _ in range(SPLITS):
                total += call_odds(learned, mind, knowledge, table, auction, seat, draw(dealt, 5))
            odds *= total / SPLITS

    for card in knowledge.cards[: knowledge.card_count]:
        if table.turn != knowledge.seat and not knowledge.lawless:
            if not legal(table) >> card & 1:
                return 0.0
            cards = choices(table)
            # The network knows no conventions, and would take a card that asks for its suit for weakness.
            is_discard = table.played & 3 and card >> 3 != table.lead >> 3
            asks = is_discard and table.turn == knowledge.seat ^ 2 and SUIT[card >> 3] & knowledge.asked
            if size(cards) > 1 and knowledge.card_looseness and not asks:
                best, twin = usual_card(learned, mind, table, cards), highest(cards & (2 << card) - 1)
                odds *= _likelihood(mind, cards, best, twin, knowledge.card_looseness, knowledge.whims)
        play(table, card)
    return float(odds)
