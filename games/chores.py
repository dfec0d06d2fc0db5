"""Housekeeping that runs inside `baloot`: settling abandoned matches, counting results, and expiry."""

import asyncio
import logging
from datetime import datetime, timedelta

from channels.db import database_sync_to_async
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import Player

from .chat.saying import forget_old_messages
from .leases import take_turn
from .models import Group, Member, Participant, Seat, Table, Ticket
from .stats import count_finished
from .tables.matches import close_table

log = logging.getLogger(__name__)

EVERY = timedelta(seconds=10)
AT_ONCE = 200  # of each kind, so that a backlog never holds the database for long

# How long a table lasts with none of its people at it.
MATCHMADE_MATCH = timedelta(minutes=30)  # longer than the longest pause
FRIENDS_MATCH = timedelta(hours=6)
SOLO_MATCH = timedelta(days=30)
IDLE_TABLE = timedelta(days=7)

UNUSED_GUEST = timedelta(days=30)
LOST_GUEST = timedelta(days=400)  # their cookie has expired, so they cannot come back
STALE_TICKET = timedelta(hours=1)


async def keep_house() -> None:
    while True:
        try:
            await database_sync_to_async(_take_turn, thread_sensitive=False)()
        except Exception:
            log.exception("The chores failed, and will be tried again")
        await asyncio.sleep(EVERY.total_seconds())


def _take_turn() -> None:
    if up_since := take_turn("chores", EVERY):
        do_chores(up_since)


def do_chores(up_since: datetime) -> None:
    now = timezone.now()
    _close_deserted_tables(now, up_since)
    count_finished()
    Ticket.objects.filter(seen_at__lt=now - STALE_TICKET).delete()
    Session.objects.filter(expire_date__lt=now).delete()
    forget_old_messages()
    _forget_guests(now)


def _close_deserted_tables(now: datetime, up_since: datetime) -> None:
    running = Q(match__isnull=False, match__finished_at=None)
    people = Participant.objects.filter(match=OuterRef("match")).values("match").annotate(count=Count("pk"))
    kinds = [
        (running & Q(match__matchmade=True), MATCHMADE_MATCH),
        (running & (Q(group__isnull=False) | Exists(people.filter(count__gt=1))), FRIENDS_MATCH),
        (running, SOLO_MATCH),
        (~running, IDLE_TABLE),
    ]
    for kind, patience in kinds:
        if patience < timedelta(days=1) and now - up_since < MATCHMADE_MATCH:
            continue  # the site has been down, so nobody could have come back yet
        deserted = Table.objects.filter(kind, active_at__lt=now - patience)
        for table_id in deserted.values_list("pk", flat=True)[:AT_ONCE]:
            with transaction.atomic():
                locked = Table.objects.select_for_update().filter(pk=table_id, active_at__lt=now - patience)
                if table := locked.first():
                    close_table(table)


def _forget_guests(now: datetime) -> None:
    def has(model: type[Seat | Participant | Member]) -> Exists:
        return Exists(model.objects.filter(player=OuterRef("pk")))

    guests = Player.objects.filter(~has(Seat), user=None, seen_at__lt=now - UNUSED_GUEST)
    gone = guests.filter(Q(seen_at__lt=now - LOST_GUEST) | (~has(Participant) & ~has(Member)))
    if Player.objects.filter(pk__in=list(gone.values_list("pk", flat=True)[:AT_ONCE])).delete()[0]:
        Group.objects.filter(members=None, table=None).delete()
