from contextlib import suppress

from django.db import transaction

from accounts.models import Player
from games.declined import Declined
from games.models import Table
from games.tables import seating

from .sockets import recheck_sockets


@transaction.atomic
def erase(player: Player) -> None:
    """Deletes a player and their account. Their matches stay whole, with nobody's name on the seat."""
    recheck_sockets(player.pk)
    for table_id in player.seats.order_by("table").values_list("table", flat=True):
        with suppress(Declined, Table.DoesNotExist):  # they have just left, or the table has just closed
            seating.leave(table_id, player.pk)
    if player.user:
        player.user.delete()
    player.delete()
