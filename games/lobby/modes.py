from datetime import timedelta
from typing import cast

from engine.rules import Team
from games.core.modes import Mode, register_mode
from games.core.state import TableInfo
from games.models import Table
from games.play.modes import Casual
from games.stats.models import PlayerResult


@register_mode
class Quick(Mode):
    """Among people whom the queue has brought together."""

    name = "quick"
    rematch_as = Casual
    is_matchmade = True
    kept_for = timedelta(minutes=30)  # longer than the longest pause

    def is_rated(self, table: Table) -> bool:
        return table.seats.filter(player__user__isnull=False).count() == 4

    def load(self, table: Table) -> tuple[tuple[int, int | None], ...]:
        """Each player's change of rating, once it is counted."""
        if not (table.match and table.match.rated and table.match.finished_at):
            return ()
        return tuple(
            PlayerResult.objects.filter(settlement__match=table.match).values_list("player", "rating_change")
        )

    def panel_extra(
        self, table: TableInfo, winner: Team | None, player_id: int | None, away: frozenset[int]
    ) -> str | None:
        change = dict(cast(tuple[tuple[int | None, int | None], ...], table.details)).get(player_id)
        return None if change is None else f"{change:+}"
