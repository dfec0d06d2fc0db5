from datetime import timedelta

from django.utils import timezone

from games.core.jobs import task

from .days import DAY, today
from .models import Deal, DealSet, Reply
from .replies import work_out_par

REPLIES_KEPT = timedelta(days=30)
AT_ONCE = 2000  # so that a backlog never holds the database for long


@task("seal-days", every=timedelta(minutes=10))
def seal_days() -> None:
    """Tomorrow's seed is drawn today, so that its commitment can be shown in advance."""
    for day in (today(), today() + DAY):
        DealSet.objects.get_or_create(day=day)


@task("par", lane="par")
def find_par(set_id: int) -> None:
    for deal in Deal.objects.filter(deal_set=set_id, par=None):
        work_out_par(deal)


@task("forget-replies", every=timedelta(minutes=1))
def forget_replies() -> None:
    """The expert is seeded, so it answers as before unless a release has changed it."""
    old = Reply.objects.filter(deal__deal_set__created_at__lt=timezone.now() - REPLIES_KEPT)
    if ids := list(old.values_list("pk", flat=True)[:AT_ONCE]):
        Reply.objects.filter(pk__in=ids).delete()
