"""The one way that a table is made."""

from collections.abc import Mapping

from django.db import transaction
from django.http import HttpRequest

from accounts.guests import ensure_player
from accounts.limits import Limit
from accounts.models import Player
from engine.rules import CLASSIC, SEATS, Rules
from games.core.capacity import require_room
from games.core.modes import Mode
from games.core.stored import dump_rules
from games.models import Seat, Table

from .codes import free_code

DEFAULT_CLOCK = 30
NEW_TABLES = Limit("tables", most=120, seconds=3600)  # a player
NEW_TABLES_AT_ONCE = Limit("tables-at-once", most=8, seconds=60)


def new_host(request: HttpRequest) -> Player:
    """The player, if they may have a new table. A visitor who is turned away does not become a guest."""
    require_room()
    player = ensure_player(request)
    NEW_TABLES_AT_ONCE.spend(player.pk)
    NEW_TABLES.spend(player.pk)
    return player


@transaction.atomic
def open_table(
    mode: type[Mode],
    players: Mapping[int, int],
    *,
    rules: Rules = CLASSIC,
    clock: int = DEFAULT_CLOCK,
    speed: str = "normal",
    level: str = "normal",
    public: bool = False,
    with_code: bool = False,
) -> Table:
    """A waiting room. `players` gives a player's id by seat, and the first of them is the host."""
    table = Table.objects.create(
        mode=mode.name,
        host_id=next(iter(players.values()), None),
        code=free_code() if with_code else None,
        rules=dump_rules(rules),
        clock=clock,
        speed=speed,
        level=level,
        public=public,
    )
    Seat.objects.bulk_create(
        Seat(table=table, number=number, player_id=players.get(number)) for number in SEATS
    )
    return table
