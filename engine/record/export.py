"""Writing a match as a record."""

from collections.abc import Iterable, Sequence
from typing import Any

from engine.rules import Card, Move, Rules, Seat, changed_options

from .fields import FIRST_REVISION, FORMAT


def export_record(
    rules: Rules, hands: Iterable[tuple[Seat, Sequence[Card], Sequence[Move]]]
) -> dict[str, Any]:
    """The record of a match that began at 0 to 0. Each hand is its dealer, its deck and its moves."""
    revision = {} if rules.revision == FIRST_REVISION else {"revision": rules.revision}
    return {
        "format": FORMAT,
        "rules": {"preset": rules.preset, **revision, **changed_options(rules)},
        "score": [0, 0],
        "hands": [
            {"dealer": dealer, "deck": " ".join(deck), "moves": [f"{seat} {token}" for seat, token in moves]}
            for dealer, deck, moves in hands
        ],
    }
