from contextlib import suppress

from django.db import connection, transaction

from accounts.models import Player, User
from games.core.declined import Declined
from games.core.locks import lock_figures
from games.core.player_data import player_data
from games.models import Table
from games.tables import seating

from .jobs import empty_write_ahead_log
from .receivers import recheck_sockets


def leave_everything(player: Player) -> None:
    """Gives up every seat, and whatever place a feature holds for them."""
    for each in player_data:
        each.leave(player)
    for table_id in sorted((player.seats.all() | player.next_seats.all()).values_list("table", flat=True)):
        with suppress(Declined, Table.DoesNotExist):  # they have just left, or the table has just closed
            seating.leave(table_id, player.pk)


@transaction.atomic
def erase(player: Player) -> None:
    """Deletes a player and their account. Their matches stay whole, with nobody's name on the seat."""
    recheck_sockets(player.pk)
    leave_everything(player)
    lock_figures(player.pk)  # or a match being counted could add rows for someone who is gone
    User.objects.filter(player=player).delete()
    player.delete()
    if connection.vendor == "sqlite":
        empty_write_ahead_log.enqueue()
