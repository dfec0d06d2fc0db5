from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.prepared import Prepared
from games.core.alerts import Alert, Button, register_alerts
from games.models import Seat

from .models import State, Tie

_called = Prepared(
    lambda player: Seat.objects.filter(player=player, table__tie__state=State.CALLED).values_list(
        "number", "table__tie"
    )
)


@register_alerts
def tables(player_id: int) -> Iterator[Alert]:
    """It cannot be turned down, since staying away loses the tie."""
    for number, tie_id in _called(player_id):
        for tie in Tie.objects.filter(pk=tie_id, cup__held_at=None).select_related("cup"):
            if number not in tie.checked_in:
                go = Button(_("Join"), reverse("own_table", args=[tie.cup.slug]), "go-to-match")
                yield Alert(_("Your table in the cup is ready."), go, None)
