import re

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from engine.rules import Card

register = template.Library()

# What the one font can draw. Anything else, such as an emoji, would come out as an empty box.
_UNDRAWN = re.compile("[^ -~\u00a0-\u017f\u0600-\u06ff\u2212]")
_ARABIC = re.compile("[\u0621-\u06ff]")


@register.filter
def drawn(text: object, longest: int = 60) -> str:
    """The renderer takes every line to run left to right, unless it is marked."""
    plain = _UNDRAWN.sub("", str(text)).strip()
    plain = plain if len(plain) <= longest else f"{plain[: longest - 1]}…"
    return f"\u202b{plain}\u202c" if _ARABIC.search(plain) else plain


@register.simple_tag
def drawn_card(card: Card, place: int, count: int) -> SafeString:
    """In a row across the middle."""
    return format_html(
        '<g transform="translate({} 250)" fill="{}"><rect width="108" height="154" rx="10" fill="#fff"/>'
        '<text x="10" y="50" font-size="52" text-anchor="start">{}</text>'
        '<use href="#{}" transform="translate(36 82) scale(.6)"/></g>',
        600 + round(118 * (place - count / 2)) + 5,
        "#c4161f" if card[1] in "HD" else "#1f1a19",
        card[0].replace("T", "10"),
        card[1],
    )
