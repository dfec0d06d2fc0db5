"""The figures on the first page. They come from the database, so they cover every process."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from games.core.attendance import live_since
from games.core.modes import modes
from games.lobby.models import Ticket
from games.lobby.waiting import STILL_WAITING
from games.models import Match, Seat, Table
from moderation.models import Report

from .base import moderator_of


def started_today() -> Q:
    return Q(started_at__gte=timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0))


def reports_for(moderator: User) -> QuerySet[Report]:
    """Reports about staff are for superusers, so no moderator learns who has reported them."""
    about_staff = Q(player__user__is_staff=True) | Q(player__user__is_superuser=True)
    return Report.objects.all() if moderator.is_superuser else Report.objects.exclude(about_staff)


def figures_for(request: HttpRequest) -> dict[str, int]:
    seated = Seat.objects.filter(table__active_at__gte=live_since(), covered=False, player__isnull=False)
    queued = Ticket.objects.filter(seen_at__gte=timezone.now() - STILL_WAITING)
    practice = [name for name, mode in modes.items() if not mode.counts_in_stats]
    return {
        "online": seated.order_by().values("player").union(queued.values("player")).count(),
        "tables": Table.objects.filter(active_at__gte=live_since()).count(),
        "matches": Match.objects.filter(started_today()).exclude(mode__in=practice).count(),
        "reports": reports_for(moderator_of(request)).filter(outcome="").count(),
    }
