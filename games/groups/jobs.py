from datetime import timedelta

from games.core.jobs import task

from .models import Group


@task("forget-groups", every=timedelta(hours=1))
def forget_groups() -> None:
    Group.objects.filter(members=None, tables=None).delete()
