"""Free play: the Qayd button, the tricks to pick a card from, and the verdict."""

from collections.abc import Callable

from engine.rules import Result, Seat, Team, is_out_of_turn
from engine.rules.free_play import QAYD, SAWA
from games.core.state import Person

from .controls import in_order
from .panel import Context, play_panel
from .scene import Play


@play_panel("games/panels/qayd_button.html")
def qayd_button(play: Play) -> Context | None:
    return {} if _may_accuse(play) else None


@play_panel("games/panels/qayd.html")
def qayd(play: Play) -> Context | None:
    if not _may_accuse(play):
        return None
    view = play.view
    order = [(view.seat + steps) % 4 for steps in (1, 2, 3, 0)]
    rows = tuple(
        tuple(
            (card := trick.card_of(seat), f"{QAYD}{card}" in view.legal, seat == trick.leader)
            for seat in order
        )
        for trick in view.every_trick
        if trick.cards
    )
    claim = view.claimer if QAYD + SAWA in view.legal else None
    return {
        "people": tuple(map(play.person, order)),
        "rows": rows,
        "claimer": None if claim is None else play.person(claim),
        "left": () if claim is None else tuple(view.laid_open[seat] for seat in order),
        "holds": play.picker == view.seat,
    }


def verdict(result: Result, us: Team, person: Callable[[Seat], Person]) -> Context:
    """For a hand's score sheet."""
    qayd = result.qayd
    assert qayd
    assert result.takings
    stakes = [qayd.stake * (team == result.winner) for team in (us, 1 - us)]
    extras = [result.points[team] - stake for team, stake in zip((us, 1 - us), stakes, strict=True)]
    return {
        "qayd": qayd._replace(held=tuple(in_order(qayd.held, qayd.held, result.takings.contract.trump))),
        "caller": person(qayd.caller),
        "accused": person(qayd.accused),
        "stakes": tuple(stakes),
        "extras": tuple(extras) if any(extras) else (),
    }


def _may_accuse(play: Play) -> bool:
    return play.view.rules.free_play and bool(play.view.tricks) and any(map(is_out_of_turn, play.view.legal))
