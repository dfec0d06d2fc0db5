from django.dispatch import receiver

from games.core.signals import match_finished
from games.models import Table
from games.stats.counting import count_finished
from games.stats.receivers import AT_A_FINISH
from games.tables.locking import touch


@receiver(match_finished)
def show_ratings(match_id: int, **signal: object) -> None:
    for table_id in Table.objects.filter(match=match_id, match__rated=True).values_list("pk", flat=True):
        count_finished(AT_A_FINISH)
        touch(table_id)
