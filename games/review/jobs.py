"""The whole site makes one review at a time, and only while no live table needs a bot."""

import time

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.bots import core_is_loaded
from engine.review import review
from games.core.declined import Declined
from games.core.finished import load_finished
from games.core.jobs import task
from games.core.locks import lock
from games.live import bots
from games.models import Job, Match
from games.models.jobs import MOST_ATTEMPTS

from .findings import choices_in
from .models import Review

LONGEST_QUEUE = 50
STORE_EVERY = 1  # seconds
MAKING_WAY = 0.05


@task("review", lane="reviews")
def make_review(match_id: int) -> None:
    unfinished = Review.objects.filter(match=match_id, finished_at=None)
    if (asked := unfinished.first()) is None:
        return
    while not core_is_loaded():
        time.sleep(0.5)
    stored_at = time.monotonic()
    for report in review(choices_in(load_finished(asked.match))):
        is_done = report.percent == 100
        if is_done or time.monotonic() - stored_at > STORE_EVERY:
            findings = [finding._asdict() for finding in report.findings]
            unfinished.update(
                percent=report.percent, findings=findings, finished_at=timezone.now() if is_done else None
            )
            stored_at = time.monotonic()
        while not is_done and bots.is_busy():
            time.sleep(MAKING_WAY)


@transaction.atomic
def ask_for_review(match: Match) -> None:
    """Does nothing if the match has its review, or its place in the queue."""
    lock("reviews")
    if (
        Review.objects.filter(match=match, finished_at__isnull=False).exists()
        or reviews_before(match) is not None
    ):
        return
    if _waiting().count() >= LONGEST_QUEUE:
        raise Declined(_("Many reviews are waiting. Ask again in a few minutes."))
    Review.objects.update_or_create(match=match, defaults={"percent": 0, "findings": []})
    make_review.enqueue(match.pk)


def reviews_before(match: Match) -> int | None:
    """None if its review is not in the queue: it was never asked for, is made, or has failed."""
    job = make_review.queued(match.pk)
    return None if job is None or job.has_failed else _waiting().filter(run_at__lt=job.run_at).count()


def _waiting() -> QuerySet[Job]:
    failed = {"attempts__gte": MOST_ATTEMPTS, "held_until__lte": timezone.now()}
    return Job.objects.filter(name=make_review.name).exclude(**failed)
