"""Since when the site has been up. Whatever judges someone's absence counts from then."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.models import Uptime

LONGEST_GAP = timedelta(minutes=1)  # a restart that is quicker is no downtime


@transaction.atomic
def note_up() -> None:
    uptime, _new = Uptime.objects.select_for_update().get_or_create(pk=1)
    now = timezone.now()
    uptime.since, uptime.seen_at = now if now - uptime.seen_at > LONGEST_GAP else uptime.since, now
    uptime.save()


def up_since() -> datetime:
    now = timezone.now()
    uptime = Uptime.objects.filter(seen_at__gt=now - LONGEST_GAP).first()
    return uptime.since if uptime else now
