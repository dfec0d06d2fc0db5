"""The tables that a group's link leads to."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.core.capacity import require_room
from games.core.declined import Declined
from games.core.modes import modes
from games.core.stored import load_rules
from games.core.uptime import up_since
from games.models import Seat, Table
from games.tables import seating
from games.tables.locking import clear_seats, locked_table
from games.tables.matches import abandon, close_table
from games.tables.opening import open_table

from .line import line_at, lock_line
from .membership import choose_host
from .models import GROUP_MODE, Group

#: A table deserted for this long is cleared, so that the next evening starts with free seats.
EVENING_ENDS = timedelta(minutes=30)
MOST_TABLES = 10
AT_ANOTHER_TABLE = _("You have a seat at another table of this majlis.")


def tables_in_play(group: Group, visitor_id: int | None) -> list[Table]:
    """This evening's. One that everyone has left is among them only if it is the last."""
    tables = Table.objects.filter(at_group__group=group).select_related("match", "at_group")
    live = [table for table in tables.order_by("at_group__number") if not evening_is_over(table, visitor_id)]
    return [table for table in live if table.seats.exclude(player=None).exists()] or live[:1]


@transaction.atomic
def open_evening(group: Group, visitor_id: int | None, wanted: Table | None = None) -> Table:
    """One of this evening's tables. The first is made or cleared for the first to sit down."""
    tables = Table.objects.filter(pk__in=group.tables.values("table")).order_by("pk")
    locked = list(tables.select_for_update())
    table = locked[0] if locked else None
    if live := tables_in_play(group, visitor_id):
        return wanted if wanted and not evening_is_over(wanted, visitor_id) else live[0]
    Group.objects.select_for_update(no_key=True).get(pk=group.pk)  # never before its tables
    if table is None and (just_made := tables.first()):
        return just_made
    group.members.filter(is_visitor=True, is_removed=False).delete()
    group.members.update(waiting_since=None)
    for other in locked[1:]:
        close_table(other)
    if table and not table.was_public:
        return _cleared(table, group)
    if table:  # strangers have its link and its code
        close_table(table)
    require_room()
    return _new_table(group, {})


def open_another(table_id: int, four: dict[int, int]) -> None:
    """For four in line. Every table's room may ask, and only the first finds them still waiting."""
    with locked_table(table_id) as table:
        group = lock_line(table)
        waiting = line_at(table).filter(player__in=four.values()).exclude(player__next_seats__table=table)
        if waiting.count() == len(four) and group.tables.count() < MOST_TABLES:
            _new_table(group, four)
            group.members.filter(player__in=four.values()).update(waiting_since=None)
            choose_host(table)


def _new_table(group: Group, players: dict[int, int]) -> Table:
    mode = type(modes[GROUP_MODE])  # by its name, since the mode's own module imports this one
    table = open_table(mode, players, rules=load_rules(group.rules), clock=group.clock, with_code=True)
    number = min(set(range(1, MOST_TABLES + 1)).difference(group.tables.values_list("number", flat=True)))
    group.tables.create(table=table, number=number)
    return table


def refuse_second_seat(table: Table, player_id: int) -> None:
    """Inside the transaction that has given them a place at `table`."""
    others = Seat.objects.filter(table__at_group__group=lock_line(table)).exclude(table=table)
    if others.filter(Q(player=player_id) | Q(newcomer=player_id)).exists():
        raise Declined(AT_ANOTHER_TABLE)


def give_up_other_seats(table: Table, player_id: int) -> None:
    """Before someone sits or waits at `table`. A match that is going on is not left by a stray tap."""
    others = Table.objects.filter(at_group__group=table.at_group.group_id).exclude(pk=table.pk)
    for other in others.filter(Q(seats__player=player_id) | Q(seats__newcomer=player_id)):
        if other.match and not other.match.finished_at and not evening_is_over(other, None):
            raise Declined(AT_ANOTHER_TABLE)
        with suppress(Declined, Table.DoesNotExist):
            seating.leave(other.pk, player_id)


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
        group.tables.update(number=1, draw=None)
    return table


@transaction.atomic
def close_spare_table(table_id: int) -> None:
    """A table beyond a group's first, once everyone has left it."""
    table = Table.objects.select_for_update().filter(pk=table_id).first()
    if table and (
        evening_is_over(table, None) or not table.seats.exclude(player=None, newcomer=None).exists()
    ):
        close_table(table)
