"""Who may have a new table."""

from django.http import HttpRequest

from accounts.guests import ensure_player
from accounts.limits import Limit
from accounts.models import Player
from games.live.capacity import require_room

NEW_TABLES = Limit("tables", most=120, seconds=3600)  # a player
NEW_TABLES_AT_ONCE = Limit("tables-at-once", most=8, seconds=60)


def new_host(request: HttpRequest) -> Player:
    """The player, if they may have a new table. A visitor who is turned away does not become a guest."""
    require_room()
    player = ensure_player(request)
    NEW_TABLES_AT_ONCE.spend(player.pk)
    NEW_TABLES.spend(player.pk)
    return player
