"""Reads the queue: who is there, and in which parties."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Ignore

from .models import Ticket
from .pairing import Party

#: A ticket whose page has been silent for longer is passed over: its player is not looking.
STILL_WAITING = timedelta(seconds=5)


def present() -> QuerySet[Ticket]:
    """The job that sees to those in the background runs less often than a page polls."""
    now = timezone.now()
    is_seen = Q(seen_at__gt=now - STILL_WAITING) | Q(in_background=True, seen_at__gt=now - 2 * STILL_WAITING)
    return Ticket.objects.filter(is_seen, table=None)


def ready_tickets(preset: str) -> QuerySet[Ticket]:
    return present().filter(preset=preset, offer="", queued_at__lte=timezone.now()).order_by("pk")


def players_of(tickets: Iterable[Ticket]) -> tuple[int, ...]:
    return tuple(sorted(ticket.player_id for ticket in tickets))


def whole_parties(tickets: Iterable[Ticket]) -> list[list[Ticket]]:
    by_party = defaultdict(list)
    for ticket in tickets:
        by_party[ticket.party].append(ticket)
    return [party for party in by_party.values() if len(party) == party[0].size]


def parties_of(tickets: Iterable[Ticket]) -> list[Party]:
    now, blocked, waiting = timezone.now(), defaultdict(set), players_of(tickets := list(tickets))
    for block in Ignore.objects.filter(blocks=True, player__in=waiting, other__in=waiting):
        blocked[block.player_id].add(block.other_id)
    return [
        Party(
            players=players_of(party),
            rating=sum(ticket.rating for ticket in party) / len(party),
            waited=(now - party[0].queued_at).total_seconds(),
            blocks=frozenset().union(*(blocked[ticket.player_id] for ticket in party)),
        )
        for party in whole_parties(tickets)
    ]
