from datetime import timedelta

from django.utils import timezone

from games.core.jobs import task

from .models import Sheet

KEPT_FOR = timedelta(days=400)
AT_ONCE = 200


@task("forget-sheets", every=timedelta(hours=1))
def forget_sheets() -> None:
    """A group's are kept with its standings."""
    old = Sheet.objects.filter(group=None, changed_at__lt=timezone.now() - KEPT_FOR)
    Sheet.objects.filter(pk__in=list(old.values_list("pk", flat=True)[:AT_ONCE])).delete()
