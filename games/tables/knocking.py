"""Six digits can be guessed. Once a private match has begun, they take the consent of someone there."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games.models import Knock, Member, Table

from .changing import changing, seat_of

KNOCK_LASTS = timedelta(minutes=5)


def may_enter_by_code(table: Table, player: Player | None) -> bool:
    if table.public or table.match_id is None:
        return True
    return player is not None and (
        table.seats.filter(player=player).exists()
        or table.knocks.filter(player=player, allowed=True).exists()
        or Member.objects.filter(group=table.group_id, player=player).exists()
    )


def unanswered(table: Table) -> QuerySet[Knock]:
    since = timezone.now() - KNOCK_LASTS
    knocks = table.knocks.filter(allowed=None, asked_at__gt=since)
    return knocks if table.knocked_at and table.knocked_at > since else knocks.none()


def knock(table_id: int, player_id: int) -> None:
    """Whoever has been turned away cannot ask again."""
    with changing(table_id) as table:
        table.knocked_at = timezone.now()
        table.knocks.update_or_create(player_id=player_id, defaults={"asked_at": table.knocked_at})


def answer(table_id: int, player_id: int | None, knock_id: int, allowed: bool) -> None:
    with changing(table_id) as table:
        seat_of(table, player_id)
        table.knocks.filter(pk=knock_id, allowed=None).update(allowed=allowed)
