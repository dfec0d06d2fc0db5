from contextlib import suppress
from functools import partial

from django.db import transaction
from django.db.models import Q

from accounts.models import Player
from games.core.declined import Declined
from games.core.player_data import PlayerData, register_player_data
from games.core.stored import Json
from games.models import Table
from games.tables.locking import touch

from .line import leave_line, tables_waited_at
from .models import Group, Member


@register_player_data
class Memberships(PlayerData):
    models = keeps_guests = (Member,)

    def merge(self, guest: Player, player: Player) -> None:
        for member in guest.memberships.all():
            own, _new = player.memberships.get_or_create(
                group_id=member.group_id, defaults={"is_visitor": True}
            )
            own.is_removed |= member.is_removed
            own.is_visitor = own.is_removed or (own.is_visitor and member.is_visitor)
            own.is_host = not own.is_removed and (own.is_host or member.is_host)
            own.waiting_since = min(filter(None, (own.waiting_since, member.waiting_since)), default=None)
            # The account's entry is now the person's, whichever devices they played on.
            firsts = {member.same_as_id or member.pk, own.same_as_id or own.pk}
            Member.objects.filter(Q(pk__in=firsts) | Q(same_as__in=firsts)).update(same_as=own)
            own.same_as = None
            own.save()
        for table_id in tables_waited_at(guest):  # after the commit, since locks must be taken in order
            transaction.on_commit(partial(touch, table_id), robust=True)

    def export(self, player: Player) -> Json:
        groups = Group.objects.filter(members__player=player, members__is_visitor=False)
        return {"groups": list(groups.order_by("members__pk").values("slug", "name"))}

    def leave(self, player: Player) -> None:
        for table_id in tables_waited_at(player):
            transaction.on_commit(partial(_step_out, table_id, player.pk), robust=True)


def _step_out(table_id: int, player_id: int) -> None:
    with suppress(Declined, Table.DoesNotExist):
        leave_line(table_id, player_id)
