"""Jinja2, for the few panels that change with every move: Django's templates take three times as long."""

from collections.abc import Callable, Hashable, MutableMapping
from functools import lru_cache
from typing import Any

import jinja2
from django.utils import translation
from jinja2.runtime import Context
from markupsafe import Markup, escape

from . import tags


class Environment(jinja2.Environment):
    def __init__(self, **options: Any) -> None:
        super().__init__(extensions=["jinja2.ext.i18n"], trim_blocks=True, lstrip_blocks=True, **options)
        for each in (tags.avatar, tags.card_name, tags.face, tags.game_name, tags.icon, tags.who, tags.word):
            self.filters[each.__name__] = _remembered(each)
        self.globals["gettext"] = _remembered(lambda text: Markup(translation.gettext(text)))

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a ChainMap, and copying that takes longer than rendering a panel."""
        return {**self.globals, **(d or {})}


def _remembered(function: Callable[[Any], str]) -> Callable[[Context, Hashable], Markup]:
    @lru_cache(maxsize=8192)  # for the names of everyone who is playing
    def in_language(language: str, value: Hashable) -> Markup:
        with translation.override(language):
            return escape(function(value))

    @jinja2.pass_context  # or Jinja would work out a constant's text once, in the first reader's language
    def remembered(context: Context, value: Hashable) -> Markup:
        return in_language(context.parent.get("LANGUAGE_CODE") or translation.get_language(), value)

    return remembered
