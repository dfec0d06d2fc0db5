"""Tells open tables that a player has changed."""

from contextlib import suppress
from functools import partial

from django.db import transaction

from accounts.models import Player
from games.live.announce import announce_new_identity
from games.live.attendance import live_since
from games.models import Seat, Table
from games.tables.changing import changing


def recheck_sockets(player_id: int, **signal: object) -> None:
    """After the commit, this player's sockets read their cookie again, at the tables where they sit now."""
    for table_id in Seat.objects.filter(player=player_id).values_list("table", flat=True):
        transaction.on_commit(partial(announce_new_identity, table_id, player_id), robust=True)


def show_new_identity(player: Player, **signal: object) -> None:
    """Other tables than these read the name, the mute and the ignores when they are next opened."""
    tables = player.seats.values_list("table", flat=True)
    attended = tables.filter(table__active_at__gt=live_since())
    for table_id in sorted({*tables.order_by("-table__changed_at")[:5], *attended}):
        with suppress(Table.DoesNotExist), changing(table_id):
            pass
