from django import template

from accounts.models import Player
from games.core import online
from games.friends import friendship
from games.friends.statuses import visible_friends

register = template.Library()
register.simple_tag(friendship.standing_with)


@register.simple_tag
def friends_news(player: Player) -> dict[str, int]:
    here = sum(map(online.is_looking, visible_friends(player.pk)))
    return {"online": here, "requests": len(friendship.requests_to(player.pk))}


@register.filter
def has_friends(player: Player) -> bool:
    return friendship.friends_of(player.pk).exists()
