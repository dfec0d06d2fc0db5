from contextlib import suppress
from functools import partial

from django.db import transaction

from accounts.models import Player
from games.core.player_data import PlayerData, register_player_data
from games.core.stored import Json
from games.models import Table
from games.tables.locking import locked_table, touch

from .line import line_at
from .models import Group, GroupTable, Member


@register_player_data
class Memberships(PlayerData):
    models = keeps_guests = (Member,)

    def merge(self, guest: Player, player: Player) -> None:
        for member in guest.memberships.all():
            own, _new = player.memberships.get_or_create(
                group_id=member.group_id, defaults={"is_visitor": True}
            )
            own.is_visitor &= member.is_visitor
            own.waiting_since = own.waiting_since or member.waiting_since
            own.save()
        for table_id in _waiting_at(guest):
            transaction.on_commit(partial(touch, table_id), robust=True)

    def export(self, player: Player) -> Json:
        groups = Group.objects.filter(members__player=player, members__is_visitor=False)
        return {"groups": list(groups.order_by("members__pk").values("slug", "name"))}

    def leave(self, player: Player) -> None:
        for table_id in _waiting_at(player):
            transaction.on_commit(partial(_step_out, table_id, player.pk), robust=True)


def _waiting_at(player: Player) -> list[int]:
    """Change these after the commit: other tables may be locked already, and locks must be taken in order."""
    waiting = player.memberships.exclude(waiting_since=None).values("group")
    return list(GroupTable.objects.filter(group__in=waiting).values_list("table", flat=True))


def _step_out(table_id: int, player_id: int) -> None:
    with suppress(Table.DoesNotExist), locked_table(table_id) as table:
        line_at(table).filter(player=player_id).update(waiting_since=None)
