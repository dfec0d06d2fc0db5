from functools import partial

from django.db import transaction

from games.live.announce import announce_new_identity
from games.models import Seat


def recheck_sockets(player_id: int, **signal: object) -> None:
    """After the commit, this player's sockets read their cookie again, at the tables where they sit now."""
    for table_id in Seat.objects.filter(player=player_id).values_list("table", flat=True):
        transaction.on_commit(partial(announce_new_identity, table_id, player_id), robust=True)
