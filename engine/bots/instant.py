"""The policy that needs no search."""

from ..rules import SeatView
from .bidding import bid
from .counting import Count
from .doubling import double
from .following import follow
from .free_play import policed, routine
from .leading import lead


def rule_of_thumb(view: SeatView) -> str:
    """The instant bot: no search and no chance, so the same view always gets the same move."""
    if move := routine(view):
        return move
    view = policed(view)
    if len(view.legal) == 1:
        return view.legal[0]
    if question := view.calls.question:
        return bid(view) if question.is_bidding else double(view)
    count = Count(view)
    return follow(count) if count.trick.cards else lead(count)
