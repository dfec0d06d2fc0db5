"""The table's page is a fixed set of panels. A socket is sent only those whose facts have changed."""

from collections.abc import Callable, Hashable
from functools import partial

from django.utils import translation
from django.utils.functional import Promise
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.lesson.coach import coach

from . import centre, controls, scores, seats, status, stencils, waiting
from .facts import Facts
from .scene import PLACES, Play, Scene

#: Marks a message that holds every panel, which the page shows without motion.
WHOLE = "<!--whole-->"

# Each panel fills the element with its id, from templates/games/panels/<id>.html. None leaves it empty.
_FOR_ANYONE: dict[str, Callable[[Scene], Facts | None]] = {
    "status": status.status,
    "waiting": waiting.waiting_room,
    "onlooker": waiting.onlooker,
    "menu": controls.menu,
}
_FOR_PLAYERS: dict[str, Callable[[Play], Facts | None]] = {
    "scoreboard": scores.scoreboard,
    **{f"seat_{place}": partial(seats.seat, steps=steps) for steps, place in enumerate(PLACES)},
    "centre": centre.centre,
    "calls": controls.calls,
    "hand": controls.hand,
    "banner": controls.banner,
    "sheet": scores.sheet,
    "tally": scores.tally,
    "last_trick": centre.last_trick,
    "counted": centre.counted,
    "coach": coach,
}
_EVERY_MOVE = (*(f"seat_{place}" for place in PLACES), "centre", "calls", "hand")
_EVERY_TRICK = (*_EVERY_MOVE, "last_trick", "counted")

#: By template, the facts that differ from table to table: see `stencils`.
BLANKS = {
    "status": ("seen", "hand", "clock", "mover", "taken_by"),
    "seat": ("person", "backs"),
    "centre": ("id", "plays"),
    "hand": ("cards",),
    "last_trick": ("plays", "winner"),
}


class Screen:
    """Remembers what one page shows."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._shown: dict[str, Facts | None] = {}
        self._setting: Hashable = None
        self._tricks = 0

    def update(self, scene: Scene) -> str:
        """The panels that differ from what the page shows, for htmx to swap in. All of them, at first."""
        panels = self._affected(scene)
        if not self._shown:
            self._shown = panels
            return self.redraw()
        changed = {name: facts for name, facts in panels.items() if facts != self._shown[name]}
        self._shown |= changed
        return self._swaps(changed)

    def redraw(self, notice: Promise | None = None) -> str:
        html = WHOLE + self._swaps(self._shown) if self._shown else ""
        if notice is None:
            return html
        with translation.override(self._language):
            return html + format_html('<div id="notice" hx-swap-oob="innerHTML"><p>{}</p></div>', notice)

    def _affected(self, scene: Scene) -> dict[str, Facts | None]:
        """Most moves can change only a few panels, so the others are not built."""
        if (play := scene.play) is None:
            self._setting = None
            return _panels(scene)
        setting, tricks = self._setting, self._tricks
        self._setting, self._tricks = _setting(scene, play), len(play.view.tricks)
        if setting != self._setting or play.progress.practice:  # a coach speaks at every move
            return _panels(scene)
        names = _EVERY_MOVE if tricks == self._tricks else _EVERY_TRICK
        return {"status": status.status(scene), **{name: _FOR_PLAYERS[name](play) for name in names}}

    def _swaps(self, panels: dict[str, Facts | None]) -> str:
        return "".join(
            f'<div id="{name}" hx-swap-oob="innerMorph">{_render(name, facts, self._language)}</div>'
            for name, facts in panels.items()
        )


def render_page(scene: Scene) -> dict[str, SafeString]:
    """Every panel, for the page's first load."""
    language = translation.get_language()
    return {name: SafeString(_render(name, facts, language)) for name, facts in _panels(scene).items()}


def _panels(scene: Scene) -> dict[str, Facts | None]:
    panels = {name: build(scene) for name, build in _FOR_ANYONE.items()}
    return panels | {name: scene.play and build(scene.play) for name, build in _FOR_PLAYERS.items()}


def _setting(scene: Scene, play: Play) -> Hashable:
    """All that the panels outside `_EVERY_TRICK` depend on. It holds still while a hand is played."""
    progress, view = play.progress, play.view
    return scene.table, scene.player, progress.hand_id, progress.winner, view.contract, view.result is None


def _render(name: str, facts: Facts | None, language: str) -> str:
    if facts is None:
        return ""
    template = "seat" if name.startswith("seat_") else name
    return stencils.render(template, facts, language, BLANKS.get(template, ()))
