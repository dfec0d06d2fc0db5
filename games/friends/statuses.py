"""What a player is told of each friend."""

from typing import NamedTuple

from accounts.models import Player
from games.core import online
from games.core.modes import mode_of
from games.models import Table
from games.play.modes import Casual

from .friendship import friends_of

ORDER = ("online", "playing", "offline")


class Friend(NamedTuple):
    player: Player
    status: str
    watch: Table | None


def status_of(table_id: int | None) -> str:
    return "offline" if table_id is None else "playing" if table_id else "online"


def visible_friends(player_id: int) -> list[int]:
    return list(friends_of(player_id).filter(hidden=None).values_list("pk", flat=True))


def friends_list(player: Player) -> list[Friend]:
    """Those who are free to play come first."""
    at = {pk: online.table_of(pk) for pk in visible_friends(player.pk)}
    tables = Table.objects.filter(watchable=True).exclude(barred=player).in_bulk(filter(None, at.values()))
    friends = [
        Friend(
            friend,
            status_of(at.get(friend.pk)),
            table if table and _is_theirs_to_show(table, friend) else None,
        )
        for friend in friends_of(player.pk).order_by("name", "pk")
        for table in [tables.get(at.get(friend.pk))]
    ]
    return sorted(friends, key=lambda friend: ORDER.index(friend.status))


def _is_theirs_to_show(table: Table, friend: Player) -> bool:
    """Watching takes the table's link, which at a private table is its host's to give."""
    is_host = table.host_id == friend.pk and table.mode == Casual.name
    return mode_of(table).allows_watchers and (table.public or is_host)
