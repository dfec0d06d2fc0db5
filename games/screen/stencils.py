"""Renders a panel's template once for each shape of its facts, and fills in the rest.

A Django template takes a tenth of a millisecond or more, and a move changes a dozen panels. Names, clocks and
counts differ at every table, so they are left blank in the cached rendering. A template may print a blank or
test whether it is there, but not compare it.
"""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache, partial
from html import escape
from typing import Any

from django.template import Context, Engine
from django.utils import translation
from django.utils.safestring import SafeString

from .facts import Facts
from .scene import Clock, Person

_MARK = "\0"  # which no name can hold
_escape = lru_cache(maxsize=64)(escape)  # a table's four sockets ask for the same names in turn

Hole = tuple[str, Callable[[Any], str]]  # a fact, and what makes its text


class Blank(str):
    """Stands for a fact while its template is rendered."""

    hole: Hole

    def __new__(cls, path: str) -> "Blank":
        blank = super().__new__(cls, f"{_MARK}{path}{_MARK}")
        blank.hole = _hole(path)
        return blank


def render(template: str, facts: Facts, language: str, blanks: tuple[str, ...] = ()) -> str:
    if not blanks:
        return _whole(template, language, **facts)
    shape = facts.copy()
    for name in blanks:
        value = facts.get(name)
        if value and not (type(value) is Person and not value.name):  # a template names a bot by its seat
            shape[name] = type(value)
    html, holes = _stencil(template, language, **shape)
    return html % tuple([fill(facts[name]) for name, fill in holes])


def rows(template: str, items: "tuple[Hashable, ...] | Blank", *shared: Hashable) -> str:
    """A template tag: renders templates/games/rows/<template>.html with each item as `row`."""
    fill = partial(_rows, template, translation.get_language(), shared)
    if isinstance(items, Blank):
        items.hole = items.hole[0], fill
        return items
    return SafeString(fill(items or ()))


@lru_cache(maxsize=512)
def _whole(template: str, language: str, /, **facts: Hashable) -> str:
    """Partners share most such panels, and few are seen at another table."""
    return _render(f"panels/{template}", facts, language)


@lru_cache(maxsize=3072)
def _stencil(template: str, language: str, /, **shape: Any) -> tuple[str, list[Hole]]:
    """A format string, and its holes in order. In a shape, a blank is the type of its fact."""
    context = dict(shape)
    made: dict[str, Blank] = {}
    for name, kind in shape.items():
        if kind in (Person, Clock):
            parts = {f"{name}.{part}": Blank(f"{name}.{part}") for part in kind._fields}
            context[name] = kind(*parts.values())
            made |= parts
        elif isinstance(kind, type):
            context[name] = made[name] = Blank(name)
    pieces = _render(f"panels/{template}", context, language).replace("%", "%%").split(_MARK)
    return "%s".join(pieces[::2]), [made[path].hole for path in pieces[1::2]]


@cache
def _hole(path: str) -> Hole:
    """For a fact such as `backs`, or a part of one such as `person.name`."""
    name, _dot, part = path.partition(".")
    return name, (lambda fact: _text(getattr(fact, part))) if part else _text


def _text(value: object) -> str:
    return _escape(value) if isinstance(value, str) else str(value)


def _rows(template: str, language: str, shared: tuple[Hashable, ...], items: tuple[Hashable, ...]) -> str:
    return "".join([_row(template, language, shared, item) for item in items])


@lru_cache(maxsize=4096)
def _row(template: str, language: str, shared: tuple[Hashable, ...], item: Hashable) -> str:
    return _render(f"rows/{template}", {"row": item, "shared": shared}, language)


def _render(template: str, context: dict[str, Any], language: str) -> str:
    found = Engine.get_default().get_template(f"games/{template}.html")
    with translation.override(language):
        return squeeze(found.render(Context(context, use_l10n=False)))


def squeeze(html: str) -> str:
    return " ".join(html.split()).replace("> <", "><").replace(" >", ">")
