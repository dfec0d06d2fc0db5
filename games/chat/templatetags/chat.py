from django import template

from games.chat.phrases import REACTIONS, SAYINGS

register = template.Library()


@register.simple_tag
def quick_phrases() -> dict[str, object]:
    return {"sayings": SAYINGS, "reactions": REACTIONS}
