from contextlib import suppress

from accounts.models import Player
from games.declined import Declined
from games.groups.line import leave_line
from games.lobby import queue
from games.models import Table
from games.tables import seating


def leave_everything(player: Player) -> None:
    """Gives up the queue, every seat, and every place in a group's line."""
    queue.leave(player)
    seats = set(player.seats.values_list("table", flat=True))
    waiting = player.memberships.exclude(waiting_since=None)
    lines = set(Table.objects.filter(group__members__in=waiting).values_list("pk", flat=True))
    for table_id in sorted(seats | lines):
        with suppress(Declined, Table.DoesNotExist):  # they have just left, or the table has just closed
            (seating.leave if table_id in seats else leave_line)(table_id, player.pk)
    waiting.update(waiting_since=None)  # in groups whose table has expired
