"""The three levels, behind one function."""

from enum import StrEnum
from typing import NamedTuple

from ..rules import SeatView
from ..rules.free_play import DECLARE
from .beginner import beginner
from .bidding import wants_kawesh
from .expert import expert
from .explaining import reason_for
from .free_play import accusation, policed, routine
from .instant import rule_of_thumb
from .loading import core_is_loaded
from .reasons import Reason


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    EXPERT = "expert"


#: In free play, the share of the fouls that it could prove which each level calls.
WATCHFULNESS = {Level.EASY: 0.2, Level.NORMAL: 0.8, Level.EXPERT: 1.0}


class Hint(NamedTuple):
    move: str
    reason: Reason


def choose(view: SeatView, level: Level, *, think_ms: float = 100, seed: int | None = None) -> str:
    """One of `view.legal`. Only the expert thinks, and only when it has time and the core is loaded."""
    if move := accusation(view, WATCHFULNESS[level]) or routine(view):
        return move
    view = policed(view)
    if len(view.legal) == 1:
        return view.legal[0]
    if level == Level.EASY:
        return beginner(view)
    if level == Level.EXPERT and _can_search(think_ms):
        return expert(view, think_ms, seed)
    return rule_of_thumb(view)


def interruption(view: SeatView, level: Level = Level.EXPERT) -> str | None:
    """What a bot says now without waiting for its turn, if anything."""
    return "kawesh" if wants_kawesh(view) else accusation(view, WATCHFULNESS[level])


def hint(view: SeatView, *, think_ms: float = 100) -> Hint:
    """The expert's move, with something true to say for it."""
    if move := routine(view):
        return Hint(move, Reason.PROJECT_HELD if move == DECLARE else Reason.CLAIM)
    view = policed(view)
    move = choose(view, Level.EXPERT, think_ms=think_ms)
    return Hint(move, reason_for(view, move))


def _can_search(think_ms: float) -> bool:
    return think_ms > 0 and core_is_loaded()
