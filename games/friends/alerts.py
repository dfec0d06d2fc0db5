from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from games.core.alerts import Alert, Button, register_alerts

from .invitations import invitations_to, stands


@register_alerts
def invitations(player_id: int) -> Iterator[Alert]:
    if invitation := next(filter(stands, invitations_to(player_id)), None):
        text = (
            _("%(name)s invites you to play.")
            if invitation.table_id
            else _("%(name)s wants you as a partner.")
        )
        address = reverse("invitation", args=[invitation.inviter.slug])
        yield Alert(
            text % {"name": f"\u2068{invitation.inviter.name}\u2069"},
            Button(_("Join"), address, "accept-invite"),
            Button(_("Not now"), f"{address}?decline", "decline-invite"),
        )
