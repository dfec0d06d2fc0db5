"""Renders a panel's template once for each shape of its facts, and fills in the rest.

A Django template takes a tenth of a millisecond or more, and a move changes a dozen panels. Names, clocks and
counts differ at every table, so they are left blank in the cached rendering. A template may print a blank or
test whether it is there, but not compare it.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from html import escape
from typing import Any

from django.template import Context, Engine
from django.utils import translation
from django.utils.safestring import SafeString

from .facts import Facts
from .scene import Clock, Person

_MARK = "\0"  # which no name can hold


class Blank(str):
    """Stands for a fact while its template is rendered."""

    fill: Callable[[Any], str]

    def __new__(cls, name: str) -> "Blank":
        blank = super().__new__(cls, f"{_MARK}{name}{_MARK}")
        blank.fill = _text
        return blank


def render(template: str, facts: Facts, language: str, blanks: tuple[str, ...] = ()) -> str:
    shape = dict(facts)
    for name in blanks:
        if value := facts.get(name):
            # A bot has no name to leave blank: the template gives it one, by its seat.
            shape[name] = _outline(value) if type(value) is Person else type(value)
    pieces, holes = _stencil(template, tuple(shape.items()), language, blanks)
    if not holes:
        return pieces[0]
    filled = [pieces[0]]
    for (name, part, fill), piece in zip(holes, pieces[1:], strict=True):
        filled += fill(getattr(facts[name], part) if part else facts[name]), piece
    return "".join(filled)


def rows(template: str, items: "tuple[Hashable, ...] | Blank", *shared: Hashable) -> str:
    """A template tag: renders templates/games/rows/<template>.html with each item as `row`."""
    fill = partial(_rows, template, translation.get_language(), shared)
    if isinstance(items, Blank):
        items.fill = fill
        return items
    return SafeString(fill(items or ()))


def _outline(person: Person) -> Hashable:
    return (Person, person.seat) if person.name else person


@lru_cache(maxsize=8192)
def _stencil(
    template: str, shape: tuple[tuple[str, Any], ...], language: str, blanks: tuple[str, ...]
) -> tuple[list[str], list[tuple[str, str, Callable[[Any], str]]]]:
    """The text around the blanks, and for each blank its fact, the fact's part, and what fills it."""
    context, made = dict(shape), {}

    def blank(name: str) -> Blank:
        return made.setdefault(name, Blank(name))

    for name in blanks:
        match context.get(name):
            case (type(), seat):
                context[name] = Person(seat, blank(f"{name}.name"), blank(f"{name}.avatar"))
            case type() as kind:
                parts = Clock._fields if kind is Clock else ()
                context[name] = kind(*(blank(f"{name}.{part}") for part in parts)) if parts else blank(name)
    pieces = _render(f"panels/{template}", context, language).split(_MARK)
    holes = [(*hole.partition(".")[::2], made[hole].fill) for hole in pieces[1::2]]
    return pieces[::2], holes


def _text(value: object) -> str:
    return escape(str(value))


def _rows(template: str, language: str, shared: tuple[Hashable, ...], items: tuple[Hashable, ...]) -> str:
    return "".join([_row(template, language, shared, item) for item in items])


@lru_cache(maxsize=4096)
def _row(template: str, language: str, shared: tuple[Hashable, ...], item: Hashable) -> str:
    return _render(f"rows/{template}", {"row": item, "shared": shared}, language)


def _render(template: str, context: dict[str, Any], language: str) -> str:
    with translation.override(language):
        html = (
            Engine.get_default()
            .get_template(f"games/{template}.html")
            .render(Context(context, use_l10n=False))
        )
    return " ".join(html.split()).replace("> <", "><").replace(" >", ">")
