from datetime import timedelta

from games.core.modes import Mode, register_mode
from games.models import Table
from games.play.modes import Casual


@register_mode
class Quick(Mode):
    """Among people whom the queue has brought together."""

    name = "quick"
    rematch_as = Casual
    is_matchmade = True
    kept_for = timedelta(minutes=30)  # longer than the longest pause

    def is_rated(self, table: Table) -> bool:
        return table.seats.filter(player__user__isnull=False).count() == 4
