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


def mark_active(table_id: int, version: int) -> bool:
    """Returns whether the table is still at this version."""
    return bool(Table.objects.filter(pk=table_id, version=version).update(active_at=timezone.now()))


async def keep_attendance(room: "Room") -> None:
    while True:
        if any(room.state.table.seat_of(viewer.player) is not None for viewer in room.viewers):
            try:
                async with room.lock:
                    if not await in_database(mark_active, room.table_id, room.state.table.version):
                        await room.reload()  # the news of a change was lost
                        await in_database(mark_active, room.table_id, room.state.table.version)
            except Exception:
                log.exception("Table %s could not be marked as active", room.table_id)
        await asyncio.sleep(EVERY)
