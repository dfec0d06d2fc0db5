"""Stores, now and then, that a table has its people at it. The lobby and expiry go by this."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Table

EVERY = 20  # seconds


def live_since() -> datetime:
    """A table marked since then has someone at it, even if a mark or two was missed."""
    return timezone.now() - timedelta(seconds=3 * EVERY)


def mark_active(table_id: int, version: int) -> bool:
    """Returns whether the table is still at this version."""
    return bool(Table.objects.filter(pk=table_id, version=version).update(active_at=timezone.now()))
