"""Stores, now and then, that a table has its people at it. The lobby and expiry go by this."""

import asyncio
import logging
from typing import TYPE_CHECKING

from django.utils import timezone

from games.models import Table

from .database import in_database

if TYPE_CHECKING:
    from .room import Room

log = logging.getLogger(__name__)

EVERY = 20  # seconds


def mark_active(table_id: int) -> int | None:
    """Returns the table's version."""
    table = Table.objects.filter(pk=table_id)
    table.update(active_at=timezone.now())
    return table.values_list("version", flat=True).first()


async def keep_attendance(room: "Room") -> None:
    while True:
        if any(room.state.table.seat_of(viewer.player) is not None for viewer in room.viewers):
            try:
                async with room.lock:
                    if await in_database(mark_active, room.table_id) != room.state.table.version:
                        await room.reload()  # the news of a change was lost
            except Exception:
                log.exception("Table %s could not be marked as active", room.table_id)
        await asyncio.sleep(EVERY)
