"""What good players do by custom: honest calls, and discards that tell the truth.

Each adds its favour to the network's worths. The search, its guesses and its playouts all go by them.
"""

from ...rules import Question
from .auction import CALL_NUMBERS, Step
from .bits import JACK, NINE, NO_TRUMP, SUIT, highest, lowest, size
from .call_sense import judge_calls
from .card_sense import judge_cards
from .jit import compiled
from .network import Learned, Mind
from .table import Table, would_ask

FALSE_CALL = 10  # game points against a Hokm with no real trumps, or one that is switched to Sun
LATE_SUN = 0.5  # against lying in wait with a Sun
FALSE_ASK = 4  # times the favour of a signal
_HOKM, _SUN, _ASHKAL, _NAMED = (CALL_NUMBERS[call] for call in ("hokm", "sun", "ashkal", "hokm:S"))
_BID, _CONFIRM = (list(Question).index(question) for question in (Question.BID, Question.CONFIRM))


@compiled
def _has_real_trumps(cards: int, suit: int) -> bool:
    held = cards >> 8 * suit & 255
    return bool(size(held) > 3 or (size(held) > 1 and held & (1 << JACK | 1 << NINE)))


@compiled
def call_favour(learned: Learned, table: Table, step: Step, five: int, call: int) -> float:
    """The face-up card is always of the first suit."""
    six, kind, is_honest = five | 1 << table.face_up, call & 7, True
    if kind == _NAMED or (kind == _HOKM and step.round == 0):
        is_honest = _has_real_trumps(six, call >> 3)
    elif kind == _HOKM:
        is_honest = _has_real_trumps(six, 1) or _has_real_trumps(six, 2) or _has_real_trumps(six, 3)
    if step.question == _CONFIRM:
        return -FALSE_CALL * (kind == _SUN or not is_honest)
    is_late = kind in (_SUN, _ASHKAL) and (step.round > 0 or step.question != _BID)
    reluctance = learned.reluctance[kind] + LATE_SUN * is_late
    return float(-reluctance - FALSE_CALL * (not is_honest))


@compiled
def card_favour(learned: Learned, table: Table, card: int) -> float:
    suit = card >> 3
    if table.played & 3 == 0 or suit == table.lead >> 3 or suit == table.trump:
        return 0.0
    rest = table.live & SUIT[suit] & ~(1 << card)
    is_strong = rest != 0 and table.hands[table.turn] >> highest(rest) & 1
    if table.winner != table.turn ^ 2:  # tanfeer, which seldom pays once there are trumps
        return float(learned.signal * is_strong * (table.trump == NO_TRUMP) / 2)
    if would_ask(table, card):
        return float(learned.signal * (1 if is_strong else -FALSE_ASK))
    return float(learned.signal * (-1 if is_strong else 1))


@compiled
def favour_calls(learned: Learned, mind: Mind, table: Table, step: Step, five: int) -> int:
    """For calls that have just been judged. Returns the best."""
    rest, best = step.offered, lowest(step.offered)
    while rest:
        call = lowest(rest)
        rest &= rest - 1
        mind.worth[call] += call_favour(learned, table, step, five, call)
        best = call if mind.worth[call] > mind.worth[best] else best
    return int(best)


@compiled
def favour_cards(learned: Learned, mind: Mind, table: Table, cards: int) -> int:
    """For cards that have just been judged. Returns the best."""
    best = lowest(cards)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        mind.worth[card] += card_favour(learned, table, card)
        best = card if mind.worth[card] > mind.worth[best] else best
    return int(best)


@compiled
def usual_call(learned: Learned, mind: Mind, table: Table, step: Step, five: int) -> int:
    judge_calls(learned, mind, table, step, five)
    return favour_calls(learned, mind, table, step, five)


@compiled
def usual_card(learned: Learned, mind: Mind, table: Table, cards: int) -> int:
    judge_cards(learned, mind, table, cards)
    return favour_cards(learned, mind, table, cards)
