"""A table's page is a set of panels. Each is a template, and a function that gives its context."""

from collections.abc import Callable, Hashable
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import jinja2
from django.conf import settings
from django.template.loader import select_template
from django.utils import translation

from .scene import Play, Scene

#: A template's whole context. Its values are hashable, so that equal contexts share one rendering.
Context = dict[str, Hashable]


class Changes(IntEnum):
    """How often a panel can change. Any panel is also built anew when the table itself changes.

    For a player in a running match with no line, only those of each move follow who is away.
    """

    EACH_MOVE = 0
    EACH_TRICK = 1
    EACH_HAND = 2


class Panel(NamedTuple):
    template: str  # unless the context names another, as `template`
    build: Callable[[Scene], Context | None]  # None leaves the panel empty
    changes: Changes


panels: dict[str, Panel] = {}  # by the id of the element that each fills

OfScene = TypeVar("OfScene", bound=Callable[[Scene], Context | None])
OfPlay = TypeVar("OfPlay", bound=Callable[[Play], Context | None])


def panel(
    template: str, changes: Changes = Changes.EACH_MOVE, name: str = ""
) -> Callable[[OfScene], OfScene]:
    """Registers a panel, whose id is its function's name."""

    def register(build: OfScene) -> OfScene:
        assert (name or build.__name__) not in panels, f"two panels are named {name or build.__name__}"
        panels[name or build.__name__] = Panel(template, build, changes)
        return build

    return register


def play_panel(
    template: str, changes: Changes = Changes.EACH_MOVE, name: str = ""
) -> Callable[[OfPlay], OfPlay]:
    """The same for a panel that needs only the hand in play, and so can be used in a replay too."""

    def register(build: OfPlay) -> OfPlay:
        panel(template, changes, name or build.__name__)(lambda scene: scene.play and build(scene.play))
        return build

    return register


def templates_for(template: str, mode: str) -> list[str]:
    """A mode's own template stands in for the one in games/."""
    return [f"{mode}/{template.removeprefix('games/')}", template] if mode else [template]


def load_templates() -> None:
    for each in panels.values():
        _renderer(each.template, "")


def render_panel(template: str, context: Context | None, language: str, mode: str = "") -> str:
    if context is None:
        return ""
    return _renderer(str(context.get("template", template)), mode)(LANGUAGE_CODE=language, **context)


@lru_cache(maxsize=0 if settings.BALOOT_DEV else None)
def _renderer(name: str, mode: str) -> Callable[..., str]:
    """Each template remembers its own renderings, so that the busy ones cannot crowd out the others'.

    With --dev nothing is remembered, since each call makes a new renderer.
    """
    found: Any = select_template(templates_for(name, mode))

    def with_jinja(**context: Any) -> str:
        return str(found.template.render(context).strip())

    def with_django(**context: Any) -> str:
        with translation.override(context["LANGUAGE_CODE"]):
            return str(found.render(context)).strip()

    if isinstance(found.template, jinja2.Template):  # it changes with every move, and is shared only then
        return lru_cache(maxsize=16, typed=True)(with_jinja)
    return lru_cache(maxsize=1024, typed=True)(with_django)
