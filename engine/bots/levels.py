"""The three levels, behind one function."""

from enum import StrEnum
from typing import NamedTuple

from ..rules import SeatView
from .beginner import beginner
from .bidding import wants_kawesh
from .expert import expert
from .instant import rule_of_thumb
from .loading import core_is_loaded
from .reasons import Reason, reason_for


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    EXPERT = "expert"


class Hint(NamedTuple):
    move: str
    reason: Reason


def choose(view: SeatView, level: Level, *, think_ms: float = 100, seed: int | None = None) -> str:
    """One of `view.legal`. Only the expert thinks, and only when it has time and the core is loaded."""
    if len(view.legal) == 1:
        return view.legal[0]
    if level == Level.EASY:
        return beginner(view)
    if level == Level.EXPERT and _can_search(think_ms):
        return expert(view, think_ms, seed)
    return rule_of_thumb(view)


def interruption(view: SeatView) -> str | None:
    """What a bot says now without waiting for its turn, if anything."""
    return "kawesh" if wants_kawesh(view) else None


def hint(view: SeatView, *, think_ms: float = 100) -> Hint:
    """The expert's move, with something true to say for it."""
    searches = _can_search(think_ms)
    move = choose(view, Level.EXPERT if searches else Level.NORMAL, think_ms=think_ms)
    reason = reason_for(view, move)
    return Hint(move, Reason.RULE_OF_THUMB if reason is Reason.SCORED_BEST and not searches else reason)


def _can_search(think_ms: float) -> bool:
    return think_ms > 0 and core_is_loaded()
