"""The table that a group's link leads to."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.core.capacity import require_room
from games.core.modes import modes
from games.core.stored import load_rules
from games.core.uptime import up_since
from games.models import Table
from games.tables.locking import clear_seats, locked_table
from games.tables.matches import abandon, close_table
from games.tables.opening import open_table

from .models import GROUP_MODE, Group

#: A table deserted for this long is cleared, so that the next evening starts with free seats.
EVENING_ENDS = timedelta(minutes=30)


@transaction.atomic
def open_evening(group: Group, visitor_id: int | None) -> Table:
    """This evening's table, which is made or cleared for the first to sit down."""
    tables = Table.objects.filter(pk__in=group.tables.values("table"))
    table = tables.select_for_update().first()
    if table and not evening_is_over(table, visitor_id):
        return table
    Group.objects.select_for_update(no_key=True).get(pk=group.pk)  # never before its table
    if table is None and (just_made := tables.first()):
        return just_made
    group.members.filter(is_visitor=True, is_removed=False).delete()
    group.members.update(waiting_since=None)
    if table and not table.was_public:
        return _cleared(table, group)
    if table:  # strangers have its link and its code
        close_table(table)
    return _new_table(group)


def _new_table(group: Group) -> Table:
    require_room()
    mode = type(modes[GROUP_MODE])  # by its name, since the mode's own module imports this one
    table = open_table(mode, {}, rules=load_rules(group.rules), clock=group.clock, with_code=True)
    group.tables.create(table=table)
    return table


def evening_is_over(table: Table, visitor_id: int | None) -> bool:
    """An unfinished match is kept for one of its own players, and while nobody could have come back."""
    long_ago = timezone.now() - EVENING_ENDS
    if table.active_at > long_ago:
        return False
    if table.match is None or table.match.finished_at:
        return True
    return up_since() < long_ago and not (visitor_id and table.seats.filter(player=visitor_id).exists())


@transaction.atomic
def end_public_evening(table_id: int) -> None:
    """So that a stranger's old tab cannot bring it back. An unfinished match is kept, out of the lobby."""
    table = Table.objects.select_for_update().filter(pk=table_id).first()
    if table is None or not evening_is_over(table, None):
        return
    if table.match is None or table.match.finished_at:
        close_table(table)
    elif table.public:
        with locked_table(table_id) as table:
            table.public = False


def _cleared(table: Table, group: Group) -> Table:
    with locked_table(table.pk) as table:
        abandon(table)
        table.match, table.host, table.active_at = None, None, timezone.now()
        table.allows_newcomers = True
        table.barred.clear()
        clear_seats(table)
        table.rules, table.clock, table.paused_at = group.rules, group.clock, None
        table.seats.update(player=None, newcomer=None, covered=False)
        table.knocks.all().delete()
    return table
