"""Computer players. A bot is a function of one seat's view, so it cannot see a hidden card.

Importing this package is light: numba and numpy come in with `load_core`.
"""

from collections.abc import Callable

from ..rules import SeatView
from .bidding import wants_kawesh
from .expert import Worth, weigh
from .explaining import reason_for
from .free_play import policed
from .instant import rule_of_thumb
from .levels import Hint, Level, choose, hint, interruption
from .loading import core_is_loaded, load_core
from .reasons import Reason

__all__ = [
    "Bot", "Hint", "Level", "Reason", "Worth",
    "choose", "core_is_loaded", "hint", "interruption", "load_core", "policed", "reason_for",
    "rule_of_thumb", "wants_kawesh", "weigh",
]  # fmt: skip

#: Given the view of the seat whose turn it is, returns one of `view.legal`.
Bot = Callable[[SeatView], str]
