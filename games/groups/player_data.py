from contextlib import suppress
from functools import partial

from django.db import transaction
from django.db.models import F, Q

from accounts.models import Player
from games.core.declined import Declined
from games.core.player_data import PlayerData, register_player_data
from games.core.stored import Json
from games.models import Seat, Table
from games.tables import seating
from games.tables.locking import touch

from .line import leave_line, tables_of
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
            own.is_coming = member.is_coming if own.is_coming is None else own.is_coming
            own.wants_id, own.waiting_at_id = (
                own.wants_id or member.wants_id,
                own.waiting_at_id or member.waiting_at_id,
            )
            Member.objects.filter(wants=guest).update(wants=player)
            Member.objects.filter(claims=member).exclude(pk=own.pk).update(claims=own)
            # The account's entry is now the person's, whichever devices they played on.
            firsts = {member.same_as_id or member.pk, own.same_as_id or own.pk}
            Member.objects.filter(Q(pk__in=firsts) | Q(same_as__in=firsts)).update(same_as=own)
            own.same_as = None
            own.save()
        for table_id in tables_of(guest):  # after the commit, since locks must be taken in order
            transaction.on_commit(partial(touch, table_id), robust=True)
        transaction.on_commit(partial(_keep_one_seat, player.pk), robust=True)
        _recount(player)

    def export(self, player: Player) -> Json:
        own = player.memberships.filter(is_visitor=False).order_by("pk")
        return {"groups": list(own.values("is_coming", slug=F("group__slug"), name=F("group__name")))}

    def leave(self, player: Player) -> None:
        _recount(player)
        for table_id in tables_of(player):
            transaction.on_commit(partial(_step_out, table_id, player.pk), robust=True)


def _step_out(table_id: int, player_id: int) -> None:
    with suppress(Declined, Table.DoesNotExist):
        leave_line(table_id, player_id)
    touch(table_id)


def _recount(player: Player) -> None:
    groups = list(
        Group.objects.filter(matches__match__participants__player=player)
        .values_list("pk", flat=True)
        .distinct()
    )
    transaction.on_commit(
        lambda: Group.objects.filter(pk__in=groups).update(recounts=F("recounts") + 1), robust=True
    )


def _keep_one_seat(player_id: int) -> None:
    """A guest and the account that claims them may have been at two tables of one group."""
    seats = Seat.objects.filter(Q(player=player_id) | Q(newcomer=player_id), table__at_group__isnull=False)
    latest: dict[int, int] = {}
    for group_id, table_id in seats.order_by("-taken_at").values_list("table__at_group__group", "table"):
        if latest.setdefault(group_id, table_id) != table_id:
            with suppress(Declined, Table.DoesNotExist):
                seating.leave(table_id, player_id)
