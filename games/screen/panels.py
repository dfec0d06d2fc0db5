"""The table's page is a fixed set of panels. A socket is sent only those whose facts have changed."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from django.template import Context, Engine
from django.utils import translation
from django.utils.functional import Promise
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.lesson.coach import coach

from . import centre, controls, scores, seats, status, waiting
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


class Screen:
    """Remembers what one page shows."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._shown: dict[str, Facts | None] = {}

    def update(self, scene: Scene) -> str:
        """The panels that differ from what the page shows, for htmx to swap in. All of them, at first."""
        before, self._shown = self._shown, _panels(scene)
        if not before:
            return self.redraw()
        return self._swaps({name: facts for name, facts in self._shown.items() if facts != before[name]})

    def redraw(self, notice: Promise | None = None) -> str:
        html = WHOLE + self._swaps(self._shown) if self._shown else ""
        if notice is None:
            return html
        with translation.override(self._language):
            return html + format_html('<div id="notice" hx-swap-oob="innerHTML"><p>{}</p></div>', notice)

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


def _render(name: str, facts: Facts | None, language: str) -> str:
    if facts is None:
        return ""
    return _cached("seat" if name.startswith("seat_") else name, tuple(facts.items()), language)


@lru_cache(maxsize=8192)
def _cached(template: str, facts: tuple[tuple[str, Any], ...], language: str) -> str:
    """The same facts give the same text, and seats share many of theirs."""
    with translation.override(language):
        context = Context(dict(facts), use_l10n=False)
        html = Engine.get_default().get_template(f"games/panels/{template}.html").render(context)
    return " ".join(html.split()).replace("> <", "><").replace(" >", ">")
