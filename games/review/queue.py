"""Reviews wait in the database, and the whole site makes one at a time."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.review import Report
from games.declined import Declined
from games.leases import lock
from games.models import Match, Review

LONGEST = 50
HOLD = timedelta(seconds=60)  # a process that is silent for this long has died, and another takes over
MOST_CLAIMS = 3  # so that a review which keeps failing cannot block the rest


def waiting() -> QuerySet[Review]:
    """Those still to be made, and the one being made."""
    unfinished = Review.objects.filter(finished_at=None).order_by("asked_at", "pk")
    return unfinished.exclude(claims__gte=MOST_CLAIMS, held_until__lte=timezone.now())


def has_failed(review: Review) -> bool:
    return not review.finished_at and review.claims >= MOST_CLAIMS and review.held_until <= timezone.now()


def ahead_of(review: Review) -> int:
    return waiting().filter(asked_at__lt=review.asked_at).count()


@transaction.atomic
def join(match: Match) -> None:
    """Does nothing if the match has its review or its place already."""
    lock("reviews")
    review = Review.objects.filter(match=match).first()
    if review and not has_failed(review):
        return
    if waiting().count() >= LONGEST:
        raise Declined(_("Many reviews are waiting. Ask again in a few minutes."))
    if review:
        review.delete()
    Review.objects.create(match=match)


@transaction.atomic
def claim() -> Review | None:
    """The next review, unless a process is at work on one."""
    lock("reviews")
    review, now = waiting().select_related("match").first(), timezone.now()
    if review is None or waiting().filter(claims__gt=0, held_until__gt=now).exists():
        return None
    review.claims, review.held_until, review.percent = review.claims + 1, now + HOLD, 0
    review.save()
    return review


def store(review: Review, report: Report) -> bool:
    """Renews the claim, with the progress or the findings. False if another process has taken over."""
    now = timezone.now()
    ours = Review.objects.filter(pk=review.pk, claims=review.claims, finished_at=None)
    return bool(
        ours.update(
            percent=report.percent,
            findings=[finding._asdict() for finding in report.findings],
            held_until=now + HOLD,
            finished_at=now if report.percent == 100 else None,
        )
    )
