from collections.abc import Iterator
from datetime import datetime

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.prepared import Prepared
from games.core.alerts import Alert, Button, register_alerts
from games.models import Seat

from .models import Member
from .plans import GATHERING, REMINDED_BEFORE, REMINDER, RINGS_FOR


@Prepared
def _due(player_id: int, since: datetime, until: datetime) -> QuerySet[Member]:
    is_due = Q(is_coming=True, group__planned_at__gte=since, group__planned_at__lte=until)
    members = Member.objects.filter(player=player_id, is_visitor=False, waiting_since=None)
    return members.filter(is_due | Q(group__called_at__gt=since)).select_related("group")


@register_alerts
def calls(player_id: int) -> Iterator[Alert]:
    """For a member who has no place yet, until they answer."""
    now = timezone.now()
    for member in _due(player_id, now - RINGS_FOR, now + REMINDED_BEFORE):
        group = member.group
        is_called = group.called_at is not None and group.called_at > now - RINGS_FOR
        since = group.called_at if is_called else group.planned_at and group.planned_at - REMINDED_BEFORE
        is_answered = member.seen_at and since and member.seen_at >= since
        if not (
            is_answered
            or Seat.objects.filter(
                player=player_id, table__at_group__group=group, table__active_at__gt=now - RINGS_FOR
            )
        ):
            address = reverse("answer_call", args=[group.slug])
            text = str((GATHERING if is_called else REMINDER).text) % {"name": f"\u2068{group.name}\u2069"}
            yield Alert(
                text, Button(_("Join"), address, "accept-call"), Button(_("Not now"), address, "decline-call")
            )
