"""What the account's signals mean for tables."""

from django.db.models import Q
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_claimed, identity_changed, sessions_changed
from games.core.announce import announce_on_commit, player_group, table_group
from games.core.attendance import live_since
from games.core.news import SessionsChanged
from games.models import Seat
from games.tables.locking import touch

from .merging import merge

guest_claimed.connect(merge)


@receiver(sessions_changed)
def recheck_sockets(player_id: int, **signal: object) -> None:
    """This player's sockets read their cookie again: those at tables where they sit, and those with none."""
    tables = Seat.objects.filter(player=player_id).values_list("table", flat=True)
    for group in (player_group(player_id), *map(table_group, tables)):
        announce_on_commit(group, SessionsChanged(player_id))


@receiver(identity_changed)
def show_new_identity(player: Player, **signal: object) -> None:
    """Other tables than these read the name, the mute and the ignores when they are next opened."""
    tables = Seat.objects.filter(Q(player=player) | Q(newcomer=player)).values_list("table", flat=True)
    attended = tables.filter(table__active_at__gt=live_since())
    for table_id in sorted({*tables.order_by("-table__changed_at")[:5], *attended}):
        touch(table_id)
