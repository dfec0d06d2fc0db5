"""Six digits can be guessed. Once a private match has begun, they take the consent of someone there."""

from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from games.core.announce import player_group, publish
from games.core.modes import mode_of
from games.models import Table

from .locking import locked_table, seat_of


def may_enter_by_code(table: Table, player: Player | None) -> bool:
    if not table.public and table.knocks.filter(player=player, allowed=False).exists():
        return False
    if (
        table.public
        or table.match_id is None
        or mode_of(table).admits_by_code(table, player.pk if player else None)
    ):
        return True
    return player is not None and (
        table.seats.filter(Q(player=player) | Q(newcomer=player)).exists()
        or table.knocks.filter(player=player, allowed=True).exists()
    )


def knock(table_id: int, player_id: int) -> None:
    """Whoever has been turned away cannot ask again."""
    with locked_table(table_id) as table:
        table.knocked_at = timezone.now()
        table.knocks.update_or_create(player_id=player_id, defaults={"asked_at": table.knocked_at})


def answer(table_id: int, player_id: int | None, knock_id: int, allowed: bool) -> None:
    with locked_table(table_id) as table:
        seat_of(table, player_id)
        if asked := table.knocks.filter(pk=knock_id, allowed=None).first():
            asked.allowed = allowed
            asked.save()
            publish(player_group(asked.player_id), "knock")
