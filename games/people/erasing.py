from django.db import transaction

from accounts.models import Player

from .leaving import leave_everything
from .merging import forget_at_tables
from .sockets import recheck_sockets


@transaction.atomic
def erase(player: Player) -> None:
    """Deletes a player and their account. Their matches stay whole, with nobody's name on the seat."""
    recheck_sockets(player.pk)
    leave_everything(player)
    forget_at_tables(player.pk)
    if player.user:
        player.user.delete()
    player.delete()
