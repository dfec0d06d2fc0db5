"""The table that a group's link leads to."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from engine.rules import SEATS
from games.leases import up_since
from games.live.capacity import require_room
from games.models import Group, Seat, Table
from games.tables.changing import changing
from games.tables.codes import free_code
from games.tables.matches import abandon

#: A table deserted for this long is cleared, so that the next evening starts with free seats.
EVENING_ENDS = timedelta(minutes=30)


def current_table(group: Group, visitor_id: int | None) -> Table:
    table = Table.objects.filter(group=group).first() or _new_table(group)
    if _evening_is_over(table, visitor_id):
        with changing(table.pk) as table:
            if _evening_is_over(table, visitor_id):  # unless a friend was a moment earlier
                _clear(table, group)
    return table


@transaction.atomic
def _new_table(group: Group) -> Table:
    require_room()
    Group.objects.select_for_update(no_key=True).get(pk=group.pk)
    setup = {"code": free_code, "rules": group.rules, "clock": group.clock, "speed": "normal"}
    table, is_new = Table.objects.get_or_create(group=group, defaults=setup)
    if is_new:
        Seat.objects.bulk_create(Seat(table=table, number=number) for number in SEATS)
        group.members.update(waiting_since=None)
    return table


def _evening_is_over(table: Table, visitor_id: int | None) -> bool:
    """An unfinished match is kept for one of its own players, and while nobody could have come back."""
    long_ago = timezone.now() - EVENING_ENDS
    if table.active_at > long_ago:
        return False
    if table.match is None or table.match.finished_at:
        return True
    return up_since() < long_ago and not (visitor_id and table.seats.filter(player=visitor_id).exists())


def _clear(table: Table, group: Group) -> None:
    abandon(table)
    table.match, table.host, table.barred, table.active_at = None, None, [], timezone.now()
    table.paused_at = None
    table.seats.update(player=None, open=True, covered=False, votes=[], past_players=[])
    group.members.update(waiting_since=None)
