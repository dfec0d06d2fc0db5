from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import Ignore
from games.core.signals import player_seated
from games.models import Table

from .friendship import part
from .models import Invitation


@receiver(post_save, sender=Ignore)
def end_friendship(instance: Ignore, **signal: object) -> None:
    if instance.blocks:
        part(instance.player_id, instance.other_id)


@receiver(player_seated)
def spend_invitation(table: Table, player_id: int, **signal: object) -> None:
    """Or it would ring again when they left."""
    Invitation.objects.filter(player=player_id, table=table).delete()
