from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.core.days import DAY, end_of, today
from games.core.jobs import task
from games.push.jobs import notify_everyone
from games.push.kinds import Kind, register_kind

from .models import Deal, DealMatch, DealSet, Entry, Reply
from .replies import work_out_par

REPLIES_KEPT = timedelta(days=30)
REMINDER_AFTER = timedelta(hours=13)  # the turn, which is at dawn
REMINDER = register_kind(
    Kind("daily", _("The daily deal"), _("Today's deals are waiting for you."), 6 * 3600, is_default=False)
)
AT_ONCE = 2000  # so that a backlog never holds the database for long


@task("seal-days", every=timedelta(minutes=10))
def seal_days() -> None:
    """Tomorrow's seed is drawn today, so that its commitment can be shown in advance."""
    for day in (today(), today() + DAY):
        DealSet.objects.get_or_create(day=day)
    if not remind.queued(str(today() + DAY)):
        remind.enqueue(str(today() + DAY), at=end_of(today()) + REMINDER_AFTER)


@task("daily-reminder", lane="reminders")
def remind(day: str, after: int = 0) -> None:
    if day == str(today()):  # or the site was down all day
        played = Entry.objects.filter(deal_set__day=day).values("player")
        if last := notify_everyone(REMINDER, reverse("daily"), played, after):
            remind.enqueue(day, last)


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


@task("forget-challenges", every=timedelta(hours=6))
def forget_challenges() -> None:
    """Those that nobody has played."""
    old = DealSet.objects.filter(day=None, created_at__lt=timezone.now() - REPLIES_KEPT)
    old.filter(entries=None).exclude(pk__in=DealMatch.objects.values("deal__deal_set")).delete()
