from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.core.jobs import task
from games.models import Table

from .evenings import EVENING_ENDS, close_spare_table, end_public_evening
from .models import GROUP_MODE, Group, GroupTable
from .plans import REMINDER, is_due, tell_members


@task("end-public-evenings", every=timedelta(seconds=30))
def end_public_evenings() -> None:
    tables = Table.objects.filter(mode=GROUP_MODE, was_public=True)
    for table_id in tables.filter(active_at__lt=timezone.now() - EVENING_ENDS).values_list("pk", flat=True):
        end_public_evening(table_id)


@task("close-spare-tables", every=timedelta(seconds=30))
def close_spare_tables() -> None:
    has_earlier = Exists(GroupTable.objects.filter(group=OuterRef("group"), table__lt=OuterRef("table")))
    for table_id in GroupTable.objects.filter(has_earlier).values_list("table", flat=True):
        close_spare_table(table_id)


@task("remind-group")
def remind(group_id: int) -> None:
    group = Group.objects.filter(pk=group_id).first()
    if group and is_due(group):
        tell_members(group, REMINDER, group.members.filter(is_coming=True))


@task("forget-groups", every=timedelta(hours=1))
def forget_groups() -> None:
    Group.objects.filter(members=None, tables=None).delete()
