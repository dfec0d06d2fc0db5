"""Keeps processes from doing the same work at once, with no service but the database."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from .models import Lease


def lock(name: str) -> Lease:
    """Holds other processes back until the present transaction ends."""
    return Lease.objects.select_for_update().get_or_create(name=name)[0]


def take_turn(name: str, every: timedelta) -> datetime | None:
    """Lets one process through each `every`, and tells it since when the site has been up without a break."""
    with transaction.atomic():
        lease, now = lock(name), timezone.now()
        if now - lease.taken_at < every:
            return None
        if now - lease.taken_at > 6 * every:
            lease.unbroken_since = now
        lease.taken_at = now
        lease.save()
        return lease.unbroken_since


def up_since() -> datetime:
    """Since when the site has been up without a break, as the chores' turns tell it."""
    lease = Lease.objects.filter(name="chores").first()
    return lease.unbroken_since if lease else timezone.now()
