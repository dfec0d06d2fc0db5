from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import identity_changed
from games.tables.locking import touch

from .line import tables_waited_at


@receiver(identity_changed)
def show_new_name(player: Player, **signal: object) -> None:
    for table_id in tables_waited_at(player):
        touch(table_id)
