"""Template tags for cards, calls and people. They are built in to every template."""

from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from django import template
from django.apps import apps
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.templatetags.static import static
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.functional import Promise
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.timezone import localtime

from engine.rules import HOUSE_OPTIONS, PRESETS, Card, Contract, Rules, Suit
from games.core.links import public_link
from games.core.state import Person

from . import words

register = template.Library()

_TIMES = {"moment": "j F Y · H:i", "day": "j F Y", "month": "F Y", "time": "H:i", "soon": "l · H:i"}


class Choice(NamedTuple):
    value: str
    label: Promise
    about: Promise
    chosen: bool
    options: tuple["Choice", ...] = ()


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str) -> SafeString:
    """Includes APP/slots/NAME.html from every installed app that has one."""
    assert context.template
    parts = []
    for app in _apps_with(name):
        with context.push():
            parts.append(context.template.engine.get_template(f"{app}/slots/{name}.html").render(context))
    return SafeString("".join(parts).strip())


@lru_cache(maxsize=0 if settings.BALOOT_DEV else None)
def _apps_with(slot: str) -> list[str]:
    return [
        app.label
        for app in apps.get_app_configs()
        if Path(app.path, "templates", app.label, "slots", f"{slot}.html").exists()
    ]


@register.filter
def card_name(card: Card) -> str:
    return words.CARD % {"rank": words.RANKS[card[0]], "suit": words.SUITS[card[1]]}


@register.filter
def face(card: Card) -> SafeString:
    return format_html(
        '<i class="card" data-card="{}" role="img" aria-label="{}"></i>', card, card_name(card)
    )


@register.filter
def sign(suit: Suit) -> SafeString:
    return format_html(
        '<i class="suit" data-suit="{}" role="img" aria-label="{}"></i>', suit, words.SUITS[suit]
    )


@register.filter
def word(key: str) -> SafeString:
    """A call or a project as it is spoken. A Hokm that names its suit gets the suit's sign."""
    if key in words.WORDS:
        return format_html("{}", words.WORDS[key])
    return format_html("{}{}", words.WORDS["hokm"], sign(key[-1]))


@register.filter
def game_name(contract: Contract) -> SafeString:
    return word(f"hokm:{contract.trump}" if contract.trump else contract.game)


@register.filter
def stakes(contract: Contract) -> SafeString | str:
    if contract.level == 1:
        return ""
    return word(words.LEVELS[contract.level] + ":locked" * contract.locked)


def name_of(person: Person) -> str | Promise:
    return person.name or words.BOTS[person.seat]


@register.filter
def who(person: Person) -> SafeString:
    """A name, isolated so that its script cannot reorder the text around it."""
    name = format_html("<bdi>{}</bdi>", name_of(person))
    return name + format_html('<span class="mark">{}</span>', person.mark) if person.mark else name


@register.simple_tag(takes_context=True)
def team(context: template.Context, side: int) -> SafeString:
    """Us (0) or Them (1), or for a spectator the name of one of that team's players."""
    captains = context.get("captains")
    return who(captains[side]) if captains else format_html("{}", words.TEAMS[side])


@register.simple_tag(takes_context=True)
def public_static(context: template.Context, name: str) -> str:
    """A static file's whole address, which link previews need."""
    try:
        return public_link(context["request"], static(name))
    except (KeyError, DisallowedHost):  # on an error page
        return ""


@register.filter
def avatar(name: str) -> SafeString:
    if name.startswith("bot-"):
        return format_html('<span class="avatar" data-bot="{}"></span>', name[-1])
    if name:
        return format_html('<span class="avatar" data-avatar="{}"></span>', name)
    return format_html('<span class="avatar">{}</span>', icon("bot"))


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>', name)


@register.simple_tag
def bot_levels() -> list[tuple[str, Promise]]:
    return list(words.SKILLS.items())


@register.filter
def chosen_preset(rules: Rules) -> Choice:
    return next(preset for preset in preset_choices(rules) if preset.chosen)


@register.filter
def preset_choices(rules: Rules) -> list[Choice]:
    """Every preset with its options: as in `rules` for the one in force, and as it comes for the other."""

    def options(of: Rules) -> tuple[Choice, ...]:
        return tuple(Choice(name, *words.OPTIONS[name], getattr(of, name)) for name in HOUSE_OPTIONS)

    return [
        Choice(
            name, *words.PRESETS[name], name == rules.preset, options(rules if name == rules.preset else own)
        )
        for name, own in PRESETS.items()
    ]


@register.simple_tag
def local_time(at: datetime, shows: str = "moment") -> SafeString:
    """static/js/times.js puts it in the viewer's zone."""
    text = date_format(localtime(at), _TIMES[shows])
    return format_html('<time datetime="{}" data-shows="{}">{}</time>', at.isoformat(), shows, text)


@register.filter
def signed(number: int) -> SafeString:
    """A gain or a loss, with its sign on the left in both languages."""
    tone, text = ("gain", f"+{number}") if number > 0 else ("loss", f"−{-number}") if number else ("", "0")
    return format_html('<bdi dir="ltr" class="signed {}">{}</bdi>', tone, text)


@register.filter
def move(token: str) -> SafeString:
    """A card's face, or a call's word."""
    return format_html('<span class="move">{}</span>', face(token) if token.isupper() else word(token))


@register.inclusion_tag("parts/tab.html", takes_context=True)
def tab(context: template.Context, page: str, picture: str, label: str) -> dict[str, object]:
    path, address = getattr(context.get("request"), "path", ""), reverse(page)
    is_current = path == address or (address != "/" and path.startswith(address))
    return {"address": address, "picture": picture, "label": label, "is_current": is_current}
