"""Stores, now and then, that a table has its people at it. The lobby and expiry go by this."""

import asyncio
import logging
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from django.utils import timezone

from games.models import Table

from .database import store

if TYPE_CHECKING:
    from .room import Room

log = logging.getLogger(__name__)

EVERY = 20  # seconds


def live_since() -> datetime:
    """A table marked since then has someone at it, even if a mark or two was missed."""
    return timezone.now() - timedelta(seconds=3 * EVERY)


def mark_active(table_id: int, version: int) -> bool:
    """Returns whether the table is still at this version."""
    return bool(Table.objects.filter(pk=table_id, version=version).update(active_at=timezone.now()))


async def keep_attendance(room: "Room") -> None:
    while True:
        if any(room.state.table.seat_of(viewer.player) is not None for viewer in room.viewers):
            try:
                async with room.lock:
                    if not await store(mark_active, room.table_id, room.state.table.version):
                        await room.reload()  # the news of a change was lost
                        await store(mark_active, room.table_id, room.state.table.version)
            except Exception:
                log.exception("Table %s could not be marked as active", room.table_id)
        await asyncio.sleep(EVERY)
