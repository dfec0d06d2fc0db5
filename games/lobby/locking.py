"""Whoever changes several tickets locks just those, so that unrelated tables are seated at the same time."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from games.core.locks import lock, taken

from .models import Ticket

#: Shared by all who lock tickets. A merge holds it alone, so that no table opens for a guest who is going.
QUEUE = "queue"


@contextmanager
def in_queue() -> Iterator[None]:
    with transaction.atomic():
        lock(QUEUE, shared=True)
        yield


def ticket_lock(player_id: int) -> str:
    """Names the lock on a player's place. Unlike a row's, it needs no ticket, and others can see it."""
    return f"ticket:{player_id}"


def not_being_seated(tickets: list[Ticket]) -> list[Ticket]:
    busy = taken(ticket_lock(ticket.player_id) for ticket in tickets)
    return [ticket for ticket in tickets if ticket_lock(ticket.player_id) not in busy]


def locked(tickets: QuerySet[Ticket]) -> list[Ticket]:
    """Those that still fit the query once it is our turn. One order keeps two from waiting on each other."""
    return list(tickets.select_for_update().order_by("player_id"))


def unless_busy(tickets: QuerySet[Ticket]) -> QuerySet[Ticket]:
    """Locks those that nobody else has, and never waits."""
    return Ticket.objects.filter(pk__in=tickets.select_for_update(skip_locked=True).values("pk"))
