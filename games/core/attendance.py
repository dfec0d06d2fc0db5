"""Stores, now and then, that a table has its people at it. The lobby and expiry go by this."""

from datetime import datetime, timedelta

from django.db import connection
from django.utils import timezone

from games.models import Table

EVERY = 20  # seconds


def live_since() -> datetime:
    """A table marked since then has someone at it, even if a mark or two was missed."""
    return timezone.now() - timedelta(seconds=3 * EVERY)


def mark_active(table_id: int, version: int) -> bool:
    """Returns whether the table is still at this version."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:  # the ORM would take longer to write it than all the rest
        marking = f"UPDATE {Table._meta.db_table} SET active_at = %s WHERE id = %s AND version = %s"
        cursor.execute(marking, [now, table_id, version])
        return bool(cursor.rowcount)
