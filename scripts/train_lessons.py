"""What one deal teaches the networks. `train_bots.py` runs it.

At each choice every move is played out, on the true cards, and the network is nudged towards the game
points that each brought. Since it sees one hand only, it learns their average over the hidden cards.
"""

import random
from math import exp
from typing import Annotated, Any

from engine.bots.core.auction import Auction
from engine.bots.core.bits import NO_TRUMP, draw, lowest, size
from engine.bots.core.call_sense import judge_calls
from engine.bots.core.card_sense import judge_cards
from engine.bots.core.customs import favour_calls, favour_cards, usual_card
from engine.bots.core.jit import compiled, overwrite, record
from engine.bots.core.lanes import WIDTH, add, dot, load, positives, scale, store, where_positive, zeros
from engine.bots.core.network import CALLS, CONTEXT, GENERAL, HOKM, OWN, POOL, SUN, Learned, Mind, Row
from engine.bots.core.playout import Deal, call_out, choices, pick_up, play_out, shuffle
from engine.bots.core.scoring import game_points
from engine.bots.core.table import NOBODY, Table, play

# A move this many game points worse than another is chosen e times less often.
CALL_LOOSENESS, CARD_LOOSENESS = 1.0, 0.3
BLUNDERS = 0.02  # the share of moves made at random, so that a poor table is no surprise
FOCUS = 4  # close choices matter most: a move's lesson fades over this many times the looseness

SIGNALLING, SILENT, CARELESS, EARLIER = range(4)  # how a seat plays
CARELESSNESS = 5  # times the looseness

Lesson = Annotated[
    Any,
    record(
        spare=("f4", WIDTH),
        outcome=("f8", 32),  # by move, the game points that it gained
        odds=("f8", 32),
        styles=("i8", 4),  # by seat
        script=("i1", 64),  # the calls and cards of a deal that other bots played, or -1 first
        scores=("i8", (256, 256)),  # how often a hand paid each pair of game points
    ),
]


@compiled
def _set_odds(lesson: Lesson, mind: Mind, moves: int, best: int, looseness: float, floor: float) -> None:
    total = 0.0
    for move in range(32):
        lesson.odds[move] = exp((mind.worth[move] - mind.worth[best]) / looseness) if moves >> move & 1 else 0
        total += lesson.odds[move]
    for move in range(32):
        lesson.odds[move] = (1 - floor) * lesson.odds[move] / total + floor * (moves >> move & 1) / size(
            moves
        )


@compiled
def _pick(lesson: Lesson, mind: Mind, moves: int, best: int, looseness: float) -> int:
    _set_odds(lesson, mind, moves, best, looseness, BLUNDERS)
    roll = random.random()
    for move in range(32):
        roll -= lesson.odds[move]
        if roll < 0:
            return move
    return best


@compiled
def _learn(learned: Learned, slopes: Learned, network: int, mind: Mind, lesson: Lesson, moves: int) -> None:
    """Adds the slope of the squared error of the moves' differences in worth, by backpropagation."""
    rows, sums = learned.networks[network], slopes.networks[network]

    def credit(row: int, lanes: Any) -> None:
        store(sums[row], add(load(sums[row]), lanes))

    def back_through(matrix: int, inputs: Row, lanes: Any) -> Any:
        store(lesson.spare, zeros())
        active = positives(load(inputs))
        while active:
            unit = lowest(active)
            credit(matrix + unit, scale(lanes, inputs[unit]))
            lesson.spare[unit] = dot(lanes, load(rows[matrix + unit]))
            active &= active - 1
        return load(lesson.spare)

    def credit_facts(suit: int, lanes: Any) -> None:
        for place in range(mind.counts[suit]):
            credit(mind.facts[suit, place], lanes)

    mean_miss = 0.0
    for move in range(32):
        mean_miss += lesson.odds[move] * (mind.worth[move] - lesson.outcome[move])

    of_context = of_general = zeros()
    for suit in range(4):
        plan, of_plan = load(mind.plans[suit]), zeros()
        for move in range(8 * suit, 8 * suit + 8):
            if moves >> move & 1:
                miss = lesson.odds[move] * (mind.worth[move] - lesson.outcome[move] - mean_miss)
                for trait in mind.traits[move]:
                    credit(trait, scale(plan, miss))
                    of_plan = add(of_plan, scale(load(rows[trait]), miss))
        store(mind.plans[suit], where_positive(plan, of_plan))  # the plan is spent: keep its slope there
        of_context = add(of_context, load(mind.plans[suit]))
    of_general = back_through(CONTEXT, mind.context, of_context)
    of_pooled = back_through(POOL, mind.pooled, of_general)
    for suit in range(4):
        of_suit = where_positive(load(mind.suits[suit]), of_pooled)
        if moves >> 8 * suit & 255:
            of_suit = add(of_suit, back_through(OWN, mind.suits[suit], load(mind.plans[suit])))
        credit_facts(suit, of_suit)
        of_general = add(of_general, of_suit)
    credit_facts(GENERAL, of_general)


@compiled
def _margin(points: tuple[int, int], seat: int) -> int:
    return points[seat & 1] - points[1 - (seat & 1)]


@compiled
def study(
    learned: Learned,
    earlier: Learned,
    slopes: Learned,
    mind: Mind,
    lesson: Lesson,
    table: Table,
    trial: Table,
    auction: Auction,
    deal: Deal,
    seed: int,
) -> None:
    """Plays one deal around the table's face-up card, learning from every choice in it."""
    random.seed(seed)
    is_scripted, made = lesson.script[0] >= 0, 0
    if not is_scripted:
        shuffle(deal, table.face_up, 0, draw(0xFFFFFFFF ^ 1 << table.face_up, 5))
    first, second = call_out(learned, mind, table, auction, deal, 0)
    lesson.scores[min(first, 255), min(second, 255)] += 1

    step = auction[0]
    while step.seat != NOBODY:
        for call in range(32):
            if step.offered >> call & 1:
                points = call_out(learned, mind, table, auction, deal, step.after[call])
                lesson.outcome[call] = _margin(points, step.seat) + deal.favour[step.seat]
        best = judge_calls(learned, mind, table, step, deal.fives[step.seat])
        _set_odds(lesson, mind, step.offered, best, FOCUS * CALL_LOOSENESS, 0.05)
        _learn(learned, slopes, CALLS, mind, lesson, step.offered)
        style, five = lesson.styles[step.seat], deal.fives[step.seat]
        if style == EARLIER:
            best = judge_calls(earlier, mind, table, step, five)
        else:
            best = favour_calls(learned, mind, table, step, five)
        call = _pick(lesson, mind, step.offered, best, CALL_LOOSENESS * (2 if style == CARELESS else 1))
        step, made = auction[step.after[lesson.script[made] if is_scripted else call]], made + 1
    if step.buyer == NOBODY:
        return

    pick_up(table, deal, step)
    table.level = min(table.level, 2)  # higher stakes teach the same, only louder
    foreseen = False  # whether `outcome` is how the hand ends if every card from here on is the best
    outcome = 0.0
    while table.live:
        cards, side = choices(table), 1 - 2 * (table.turn & 1)
        if size(cards) == 1:
            play(table, lesson.script[made + table.played] if is_scripted else lowest(cards))
            continue
        best = usual_card(learned, mind, table, cards)
        for card in range(32):
            if card == best and foreseen:
                lesson.outcome[card] = side * outcome
            elif cards >> card & 1:
                overwrite(trial, table)
                play(trial, card)
                play_out(learned, mind, trial)
                lesson.outcome[card] = _margin(game_points(trial), table.turn) / table.level
        best = judge_cards(learned, mind, table, cards)
        _set_odds(lesson, mind, cards, best, FOCUS * CARD_LOOSENESS, 0.1)
        _learn(learned, slopes, SUN if table.trump == NO_TRUMP else HOKM, mind, lesson, cards)
        style = lesson.styles[table.turn]
        if style == EARLIER:
            best = judge_cards(earlier, mind, table, cards)
        elif style == SIGNALLING:
            best = favour_cards(learned, mind, table, cards)
        card = _pick(lesson, mind, cards, best, CARD_LOOSENESS * (CARELESSNESS if style == CARELESS else 1))
        card = lesson.script[made + table.played] if is_scripted else card
        foreseen, outcome = cards >> card & 1 == 1, side * lesson.outcome[card]
        play(table, card)
