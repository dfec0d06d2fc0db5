"""The notice to the whole site. Pages read it from the cache, which every process shares."""

from django.core.cache import cache
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.core.announce import EVERYONE, tell

from .models import Act, Entry, Notice

CACHE_KEY = "site-notice"
CACHE_SECONDS = 300  # bounds how long a change made while the cache was down goes unseen


def current_notice() -> Notice | None:
    fields = cache.get_or_set(CACHE_KEY, _latest, CACHE_SECONDS)
    notice = Notice(**fields) if fields else None
    return notice if notice and notice.is_showing else None


@transaction.atomic
def post(moderator: User, notice: Notice) -> None:
    """It takes the place of the one that is showing."""
    _cut_short()
    notice.save()
    Entry.note(moderator, Act.POST, detail=" / ".join(filter(None, [notice.arabic, notice.english])))
    tell(EVERYONE, lambda: str(notice))


@transaction.atomic
def end(moderator: User, notice: Notice) -> None:
    if notice.is_showing:
        _cut_short()
        Entry.note(moderator, Act.END, detail=str(notice))


def _cut_short() -> None:
    now = timezone.now()
    Notice.objects.filter(ends_at__gt=now).update(ends_at=now)
    transaction.on_commit(_publish)


def _publish() -> None:
    cache.set(CACHE_KEY, _latest(), CACHE_SECONDS)


def _latest() -> dict[str, object]:
    return dict(Notice.objects.order_by("pk").values().last() or {})
