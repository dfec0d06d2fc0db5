"""Playing a record through the rules."""

from typing import NamedTuple

from engine.rules import Match, Pair, Refusal, Result, Team

from .fault import Fault
from .fields import read_hand, read_record
from .spelling import read_move


class Replay(NamedTuple):
    start: Pair  # the score before the first hand
    results: list[Result]  # of the finished hands
    match: Match  # as the record leaves it
    conceded_by: Team | None = None


def replay(record: object) -> Replay:
    """Plays a record, given as parsed JSON. Raises `Fault` at the first thing that is wrong with it."""
    match, hands = read_record(record)
    start, results = match.score, []
    for number, hand in enumerate(hands, 1):
        match = _play_hand(match, hand, number)
        assert match.hand
        if match.hand.result:
            results.append(match.hand.result)
        elif number < len(hands):
            raise Fault(f"only the last hand may be unfinished: seat {match.hand.turn} is to move", number)
    conceder = record.get("conceded_by") if isinstance(record, dict) else None
    return Replay(start, results, match, int(conceder) if conceder in (0, 1) else None)


def _play_hand(match: Match, hand: object, number: int) -> Match:
    try:
        dealer, deck, moves = read_hand(hand)
        match = match.dealt(dealer, deck)
    except (Fault, ValueError) as fault:
        raise Fault(str(fault), number) from None
    for place, move in enumerate(moves, 1):
        try:
            match = match.after(*read_move(move))
        except (Fault, Refusal) as fault:
            raise Fault(str(fault), number, place) from None
    return match
