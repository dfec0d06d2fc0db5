"""The expert, which searches. The core is imported only once it is loaded, to keep numba out until then."""

from time import monotonic
from typing import NamedTuple

from ..rules import SeatView, sawa_leads
from .bidding import wants_kawesh
from .free_play import policed
from .loading import load_core
from .manners import favours
from .method import Method

MS_AN_EFFORT = 45
ABOUT_EQUAL = 0.5  # game points

_USUAL = Method()
_FOR_POINTS = Method(
    match_from=10**9, call_trust=0, card_trust=0, manners=False
)  # instinct has no standard error


class Worth(NamedTuple):
    points: float  # the expected margin of game points in this hand, for the seat's team
    loss: float  # how far that is below the best move's
    error: float  # the standard error of the loss


def expert(view: SeatView, think_ms: float, seed: int | None, method: Method = _USUAL) -> str:
    """Needs the core. With a seed only work is counted, and without one the clock can cut it short."""
    from .core.search import WORK_A_MS, Search

    deadline = monotonic() + think_ms / 1000 if seed is None else None
    if wants_kawesh(view):
        return "kawesh"
    if sure_leads := sawa_leads(view):
        return sure_leads[0]
    favour = favours(view) if method.manners or not view.trick else dict.fromkeys(sorted(view.legal), 0.0)
    if len(favour) == 1:
        return next(iter(favour))
    return Search(view, favour, method, seed).best(favour, think_ms * WORK_A_MS, deadline)


def weigh(view: SeatView, *, effort: int = 1, seed: int = 0) -> dict[str, Worth]:
    """What each legal move is worth, judged on this view alone. It loads the core if need be."""
    view = policed(view)
    if view.legal == ("kawesh",):  # out of turn
        return {"kawesh": Worth(0, 0, 0)}
    if not view.legal or view.is_closing:
        return {}
    load_core()
    from .core.search import WORK_A_MS, Search

    search = Search(view, view.legal, _FOR_POINTS, seed)
    search.run(effort * MS_AN_EFFORT * WORK_A_MS)
    values, errors, _ = search.standings()
    return {
        move: Worth(float(values[column]), float(values.max() - values[column]), float(errors[column]))
        for move, column in search.columns.items()
    }


def about_equal(worths: dict[str, Worth], move: str) -> str | None:
    """Another move that surely does about as well."""

    def gap(other: str) -> float:
        return abs(worths[other].loss - worths[move].loss) + 2 * (worths[other].error + worths[move].error)

    closest = min(
        worths.keys() - {move} if move in worths else (), key=lambda other: (gap(other), other), default=None
    )
    return closest if closest and gap(closest) < ABOUT_EQUAL else None
