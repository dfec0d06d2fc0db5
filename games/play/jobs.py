"""Tables that nobody has come back to are closed, and their matches settled as abandoned."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q
from django.utils import timezone

from games.core.jobs import task
from games.core.modes import modes
from games.core.uptime import up_since
from games.models import Participant, Table
from games.tables.matches import close_table

AT_ONCE = 200  # of each kind, so that a backlog never holds the database for long

# How long a table lasts with none of its people at it, unless its mode says otherwise.
FRIENDS_MATCH = timedelta(hours=6)
SOLO_MATCH = timedelta(days=30)
IDLE_TABLE = timedelta(days=7)
AFTER_DOWNTIME = timedelta(minutes=30)  # for people to come back


@task("close-deserted-tables", every=timedelta(seconds=30))
def close_deserted_tables() -> None:
    now = timezone.now()
    running = Q(match__isnull=False, match__finished_at=None)
    people = Participant.objects.filter(match=OuterRef("match")).values("match").annotate(count=Count("pk"))
    own = {name: mode.kept_for for name, mode in modes.items() if mode.kept_for}
    kinds = [
        *((running & Q(mode=name), kept_for) for name, kept_for in own.items()),
        (running & ~Q(mode__in=own) & Exists(people.filter(count__gt=1)), FRIENDS_MATCH),
        (running & ~Q(mode__in=own), SOLO_MATCH),
        (~running, IDLE_TABLE),
    ]
    was_down = now - up_since() < AFTER_DOWNTIME
    for kind, kept_for in kinds:
        if was_down and kept_for < timedelta(days=1):
            continue
        deserted = Table.objects.filter(active_at__lt=now - kept_for)
        for table_id in deserted.filter(kind).values_list("pk", flat=True)[:AT_ONCE]:
            with transaction.atomic():
                if table := deserted.select_for_update().filter(pk=table_id).first():
                    close_table(table)
