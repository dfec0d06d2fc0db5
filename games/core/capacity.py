"""Whether this process can take another table without slowing those that it has."""

import asyncio
import time
from typing import ClassVar

from django.conf import settings

from . import metrics

MOST_BUSY = 0.45  # of the event loop's time; with the database's share of the interpreter, moves then queue
FEW_TABLES = 100  # with fewer, a busy loop has some other cause, and turning tables away would not help
_MEMORY = 10  # seconds over which it is averaged


class Full(Exception):
    """Shown as a page that asks the player to come back in a moment."""


class Load:
    tables: ClassVar[set[int]] = set()  # with one of their own players here; onlookers cannot fill the site
    busy = 0.0

    @classmethod
    def note(cls, table_id: int, *, attended: bool) -> None:
        (cls.tables.add if attended else cls.tables.discard)(table_id)
        metrics.tables.set(len(cls.tables))


def require_room() -> None:
    tables = len(Load.tables)
    if tables >= settings.BALOOT_MAX_TABLES or (Load.busy > MOST_BUSY and tables >= FEW_TABLES):
        metrics.turned_away.inc()
        raise Full


async def watch_load() -> None:
    """Goes by the loop's own CPU time, so it fits any machine and any mix of tables."""
    while True:
        began, worked = time.monotonic(), time.thread_time()
        await asyncio.sleep(1)
        share = (time.thread_time() - worked) / (time.monotonic() - began)
        Load.busy += (share - Load.busy) / _MEMORY
        metrics.busy.set(Load.busy)
