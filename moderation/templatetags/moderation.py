from django import template

from accounts.models import Player
from games.models import Match

register = template.Library()


@register.simple_tag
def fellow_players(match: Match, me: Player | None) -> list[Player]:
    """Everyone else who played in it, even for a moment. None for someone who did not."""
    people = list(Player.objects.filter(participations__match=match).distinct().order_by("pk"))
    return [player for player in people if player != me] if me in people else []
