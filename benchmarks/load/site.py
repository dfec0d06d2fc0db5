"""Our own site under load: tables stored at any point of a match, and a crowd at them."""

import asyncio
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from random import Random
from typing import NamedTuple

from django.db import transaction

from accounts.models import Player
from games.core.state import TableState
from games.models import Table
from games.tables import matches
from tests.support.server import Server
from tests.support.tables import (
    database_url,
    new_player,
    play_until,
    player_at,
    session_key,
    waiting_table,
)

from .crowd import Players, playing
from .meter import Tally, memory_mb

WARM_UP = 20  # seconds

Stored = tuple[str, list[str]]  # a socket's path, and each person's cookie
Start = Callable[[Random], Callable[[TableState], bool]]


def early(rng: Random) -> Callable[[TableState], bool]:
    """Anywhere in the first hand or so, so that tables do not all deal at once."""
    seq = rng.randrange(36)
    return lambda state: state.progress.seq >= seq


def late(rng: Random) -> Callable[[TableState], bool]:
    """Anywhere in a hand that begins with a team past 110."""
    into = rng.randrange(36)
    return lambda state: (
        state.progress.winner is not None
        or (max(state.progress.score) > 110 and len(state.progress.entries) >= into)
    )


def store_tables(count: int, people: int = 4, start: Start = early) -> list[Stored]:
    rng, stored = Random(count), []
    for _ in range(count):
        with transaction.atomic():
            table = waiting_table(range(people), clock=30)
            for seat in range(people):  # names of their own, which no cache can share
                Player.objects.filter(pk=player_at(table, seat).pk).update(name=f"لاعب {table.pk}-{seat}")
            Table.objects.filter(pk=table.pk).update(level="expert")
            matches.start(table.pk, table.host_id)
            play_until(table, start(rng))
            cookies = [f"sessionid={session_key(player_at(table, seat))}" for seat in range(people)]
        stored.append((f"/t/{table.slug}/socket/?language=ar", cookies))
    return stored


@transaction.atomic
def store_players(count: int) -> list[str]:
    return [f"sessionid={session_key(new_player())}" for _ in range(count)]


class Load(NamedTuple):
    server: Server
    tally: Tally
    empty: float  # the server's megabytes before anyone came
    parties: list[Players]
    seat: Callable[[Stored], Awaitable[None]]  # one more table

    @property
    def pid(self) -> int:
        return self.server.process.pid


@asynccontextmanager
async def under_load(
    tables: list[Stored], party: type[Players] = Players, module: str = "baloot_site", **settings: object
) -> AsyncIterator[Load]:
    tally, command = Tally(), (sys.executable, "-m", module)
    with Server(command, DATABASE_URL=database_url(), BALOOT_PACE=1, **settings) as server:
        await asyncio.sleep(20)  # it loads the bots, and may have to compile them
        empty = memory_mb(server.process.pid)
        parties = [party(server.port, *table, tally) for table in tables]
        async with playing(parties) as seat:
            await asyncio.sleep(WARM_UP)
            yield Load(server, tally, empty, parties, lambda table: seat(party(server.port, *table, tally)))
        if complaints := server.log.splitlines()[2:]:
            print("The server logged:", *complaints[:10], sep="\n  ")
