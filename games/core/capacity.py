"""Whether this process can take another table without slowing those that it has."""

import asyncio
import logging
import math
import time
from typing import ClassVar

from django.conf import settings

from . import metrics

log = logging.getLogger(__name__)

MOST_BUSY = 0.45  # of the event loop's time; with the database's share of the interpreter, moves then queue
MOST_LATE = 0.01  # seconds, on average, which also shows the time lost to pages and to other programs
FEW_TABLES = 100  # with fewer, a busy loop has some other cause, and turning tables away would not help
_LOOK_EVERY, _MEMORY = 0.1, 4  # seconds between looks, and over which they are averaged
_WARN_EVERY = 300
_FULL = "Full, so new tables are asked to wait: %d tables, %.0f%% busy, %.0f ms late. Add a worker."


class Full(Exception):
    """Shown as a page that asks the player to come back in a moment."""


class Load:
    tables: ClassVar[set[int]] = set()  # with one of their own players here; onlookers cannot fill the site
    busy = late = 0.0
    workers = 1  # that share this machine

    @classmethod
    def note(cls, table_id: int, *, attended: bool) -> None:
        (cls.tables.add if attended else cls.tables.discard)(table_id)
        metrics.tables.set(len(cls.tables))


def is_overloaded() -> bool:
    return (Load.busy > MOST_BUSY or Load.late > MOST_LATE) and len(Load.tables) >= FEW_TABLES


def is_full() -> bool:
    return is_overloaded() or len(Load.tables) >= settings.BALOOT_MAX_TABLES


def require_room() -> None:
    if is_full():
        metrics.turned_away.inc()
        raise Full


async def watch_load() -> None:
    """Goes by the event loop's own times, so it fits any machine and any mix of tables."""
    warned_at = -math.inf
    while True:
        began, worked = time.monotonic(), time.thread_time()
        await asyncio.sleep(_LOOK_EVERY)
        took = time.monotonic() - began
        weight = min(took / _MEMORY, 1)
        Load.busy += weight * ((time.thread_time() - worked) / took - Load.busy)
        Load.late += _LOOK_EVERY / _MEMORY * (took - _LOOK_EVERY - Load.late)
        metrics.busy.set(Load.busy)
        metrics.full.set(is_full())
        if is_full() and began > warned_at + _WARN_EVERY:
            warned_at = began
            log.warning(_FULL, len(Load.tables), 100 * Load.busy, 1000 * Load.late)
