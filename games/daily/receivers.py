from django.db.models.signals import post_delete
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import signed_up
from games.core.signals import match_finished

from .entries import settle, tally
from .models import Entry


@receiver(match_finished)
def count_deal(match_id: int, **signal: object) -> None:
    for entry_id in Entry.objects.filter(matches=match_id).values_list("pk", flat=True):
        settle(entry_id)


@receiver(signed_up)
def list_results(player: Player, **signal: object) -> None:
    player.entries.filter(counts=True, finished_at__isnull=False).update(is_listed=True)


@receiver(post_delete, sender=Entry)
def forget_result(instance: Entry, **signal: object) -> None:
    tally(instance, -1)
