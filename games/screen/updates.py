"""What one page is sent: the panels whose context has changed since it was last sent them."""

from collections.abc import Hashable

from django.conf import settings
from django.utils import translation
from django.utils.functional import Promise
from django.utils.html import format_html
from django.utils.safestring import SafeString

from . import centre, controls, qayd, scores, seats, status, waiting
from .panel import Changes, Context, panels, render_panel
from .scene import Scene

BUILT_IN = (
    status,
    waiting,
    seats,
    centre,
    controls,
    qayd,
    scores,
)  # each registers its panels as it is imported

#: Marks a message that holds every panel, which the page shows without motion.
WHOLE = "<!--whole-->"


class Screen:
    """Remembers what one page shows."""

    def __init__(self, language: str) -> None:
        self._language, self._mode = language, ""
        self._shown: dict[str, Context | None] = {}
        self._setting: Hashable = None
        self._tricks = 0

    def update(self, scene: Scene) -> str:
        """For htmx to swap in. Every panel, at first."""
        contexts, mode = contexts_for(scene, self._what_changed(scene)), scene.table.mode.name
        if not self._shown:
            self._shown, self._mode = contexts, mode
            return self.redraw()
        if mode == self._mode:  # or any panel may have another template now
            contexts = {name: each for name, each in contexts.items() if each != self._shown[name]}
        self._shown |= contexts
        self._mode = mode
        return self._swaps(contexts)

    def redraw(self, notice: Promise | str | None = None) -> str:
        html = WHOLE + self._swaps(self._shown) if self._shown else ""
        if notice is None:
            return html
        with translation.override(self._language):
            return html + format_html('<div id="notice" hx-swap-oob="innerHTML"><p>{}</p></div>', notice)

    def _what_changed(self, scene: Scene) -> Changes:
        setting, tricks = self._setting, self._tricks
        if scene.play is None or scene.progress is None:
            self._setting = None
            return Changes.EACH_HAND
        progress, view = scene.progress, scene.play.view
        self._setting = (
            scene.table,
            scene.player,
            scene.away if scene.seat is None or progress.winner is not None or scene.table.line else None,
            progress.hand_id,
            progress.winner,
            view.contract,
            view.result,
            scene.play.picker,
        )
        self._tricks = len(view.tricks)
        if setting != self._setting:
            return Changes.EACH_HAND
        return Changes.EACH_MOVE if tricks == self._tricks else Changes.EACH_TRICK

    def _swaps(self, contexts: dict[str, Context | None]) -> str:
        return "".join(
            [
                f'<div id="{name}" hx-swap-oob="innerMorph">'
                f"{render_panel(panels[name].template, context, self._language, self._mode)}</div>"
                for name, context in contexts.items()
            ]
        )


def contexts_for(scene: Scene, changed: Changes = Changes.EACH_HAND) -> dict[str, Context | None]:
    """Most moves can change only a few panels, so the others are not built."""
    contexts = {name: panel.build(scene) for name, panel in panels.items() if panel.changes <= changed}
    if changed is Changes.EACH_HAND and (extra := scene.extra()) is not None:
        for name, context in contexts.items():
            if context is not None and panels[name].changes is Changes.EACH_HAND:
                contexts[name] = context | {"extra": extra}
    return contexts


def page_context(scene: Scene) -> dict[str, object]:
    """Every panel, for the page's first load. Those of features stand above the carpet."""
    language, mode = translation.get_language(), scene.table.mode.name
    html = {
        name: SafeString(render_panel(panels[name].template, context, language, mode))
        for name, context in contexts_for(scene).items()
    }
    added = {name: each for name, each in html.items() if not panels[name].template.startswith("games/")}
    frame = {"table": scene.table, "stage": scene.stage, "release": settings.BALOOT_RELEASE}
    return {**frame, "has_seat": scene.seat is not None, "panels": html, "feature_panels": added}
