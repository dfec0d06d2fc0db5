from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from games.core.alerts import Alert, Button, register_alerts

from .models import Ticket


@register_alerts
def search(player_id: int) -> Iterator[Alert]:
    if ticket := Ticket.objects.filter(player=player_id, in_background=True, table=None).first():
        address = reverse("quick_check")
        stop = Button(_("Stop searching"), f"{address}?do=cancel", "stop-searching")
        if ticket.offer:
            yield Alert(
                _("Your quick match is ready."), Button(_("Join"), f"{address}?do=back", "accept-match"), stop
            )
        else:
            yield Alert(_("Looking for players…"), None, stop)
