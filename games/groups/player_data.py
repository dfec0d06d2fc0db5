from functools import partial

from django.db import transaction

from accounts.models import Player
from games.core.player_data import PlayerData, register_player_data
from games.core.stored import Json
from games.tables.locking import touch

from .models import Group, GroupTable, Member


@register_player_data
class Memberships(PlayerData):
    models = keeps_guests = (Member,)

    def merge(self, guest: Player, player: Player) -> None:
        for member in guest.memberships.all():
            own, _new = player.memberships.get_or_create(
                group_id=member.group_id, defaults={"visiting": True}
            )
            own.visiting &= member.visiting
            own.waiting_since = own.waiting_since or member.waiting_since
            own.save()
        self._show_lines(guest)

    def export(self, player: Player) -> Json:
        groups = Group.objects.filter(members__player=player, members__visiting=False)
        return {"groups": list(groups.order_by("members__pk").values("slug", "name"))}

    def leave(self, player: Player) -> None:
        self._show_lines(player)
        player.memberships.update(waiting_since=None)

    def _show_lines(self, player: Player) -> None:
        """After the commit, since other tables may be locked already, and locks must be taken in order."""
        waiting = player.memberships.exclude(waiting_since=None).values("group")
        for table_id in GroupTable.objects.filter(group__in=waiting).values_list("table", flat=True):
            transaction.on_commit(partial(touch, table_id), robust=True)
