from django.dispatch import receiver

from games.models import Table
from games.stats.signals import match_rated
from games.tables.locking import touch


@receiver(match_rated)
def show_ratings(match_id: int, **signal: object) -> None:
    for table_id in Table.objects.filter(match=match_id).values_list("pk", flat=True):
        touch(table_id)
