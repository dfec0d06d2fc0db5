from collections.abc import Iterator

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.prepared import Prepared
from games.core.alerts import Alert, Button, register_alerts

from .models import Ticket
from .waiting import STILL_WAITING

_ticket = Prepared(lambda player: Ticket.objects.filter(player=player, table=None))


@register_alerts
def search(player_id: int) -> Iterator[Alert]:
    if (ticket := _ticket.first(player_id)) is None:
        return
    address, silent_since = reverse("quick_check"), timezone.now() - STILL_WAITING
    join = Button(_("Join"), f"{address}?do=back", "accept-match")
    stop = Button(_("Stop searching"), f"{address}?do=cancel", "stop-searching")
    if ticket.in_background and ticket.offer:
        yield Alert(_("Your quick match is ready."), join, stop)
    elif ticket.in_background:
        yield Alert(_("Looking for players…"), None, stop)
    elif ticket.seen_at <= silent_since and Ticket.objects.filter(
        party=ticket.party, seen_at__gt=silent_since
    ):
        yield Alert(_("Your partner is waiting for you."), join, stop)
