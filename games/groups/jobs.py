from datetime import timedelta

from django.utils import timezone

from games.core.jobs import task
from games.models import Table

from .evenings import EVENING_ENDS, end_public_evening
from .models import GROUP_MODE, Group


@task("end-public-evenings", every=timedelta(seconds=30))
def end_public_evenings() -> None:
    tables = Table.objects.filter(mode=GROUP_MODE, was_public=True)
    for table_id in tables.filter(active_at__lt=timezone.now() - EVENING_ENDS).values_list("pk", flat=True):
        end_public_evening(table_id)


@task("forget-groups", every=timedelta(hours=1))
def forget_groups() -> None:
    Group.objects.filter(members=None, tables=None).delete()
