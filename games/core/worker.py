"""Runs the queued jobs inside `baloot`, on a thread for each lane."""

import asyncio
import json
import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from threading import Event, Thread

from django.db import connection, transaction
from django.utils import timezone

from games.models import Job
from games.models.jobs import MOST_ATTEMPTS

from .database import use_event_loop
from .jobs import tasks, wake_ups
from .locks import lock
from .uptime import note_up

log = logging.getLogger(__name__)

LOOK_EVERY = 2  # seconds, for jobs that fall due or that another process queued
RENEW_EVERY = 10
HOLD = timedelta(seconds=30)  # a process that is silent for this long has died, and another takes over
RETRY_AFTER = timedelta(seconds=10)  # times the square of the attempts

_running: set[int] = set()


def start(loop: asyncio.AbstractEventLoop) -> None:
    """The threads are daemons: a job that a stop cuts short is run again, like one after a kill."""
    rounds = [(partial(run_due, lane), wake_up, LOOK_EVERY) for lane, wake_up in wake_ups.items()]
    for each in [(keep_alive, Event(), RENEW_EVERY), *rounds]:
        Thread(target=_repeat, args=(loop, *each), name="jobs", daemon=True).start()


def keep_alive() -> None:
    with transaction.atomic():
        note_up()
        Job.objects.filter(pk__in=list(_running), held_until__gt=timezone.now()).update(
            held_until=timezone.now() + HOLD
        )
        recurring = [Job(name=task.name, arguments="[]") for task in tasks.values() if task.every]
        known = set(
            Job.objects.filter(name__in=[job.name for job in recurring]).values_list("name", flat=True)
        )
        Job.objects.bulk_create([job for job in recurring if job.name not in known], ignore_conflicts=True)


def run_due(lane: str) -> None:
    while job := claim(lane):
        _running.add(job.pk)
        try:
            tasks[job.name].run(*json.loads(job.arguments))
        except Exception as error:
            log.exception("The job %s failed", job)
            _finish(job, error=type(error).__name__)  # its message may quote a card
        else:
            _finish(job, error="")
        finally:
            _running.discard(job.pk)


def claim(lane: str) -> Job | None:
    """The lane's next job, unless a process is at work in that lane."""
    jobs = Job.objects.filter(name__in=[task.name for task in tasks.values() if task.lane == lane])
    due = jobs.filter(run_at__lte=timezone.now(), attempts__lt=MOST_ATTEMPTS).order_by("run_at", "pk")
    if not due.exists():
        return None
    with transaction.atomic():
        lock(f"jobs:{lane}")
        job = due.select_for_update().first()
        if job is None or jobs.filter(held_until__gt=timezone.now()).exists():
            return None
        job.held_until = timezone.now() + HOLD
        job.attempts += tasks[job.name].every is None  # a recurring job is never given up
        job.save()
        return job


@transaction.atomic
def _finish(job: Job, error: str) -> None:
    now, every = timezone.now(), tasks[job.name].every
    ours = Job.objects.filter(pk=job.pk, attempts__lte=job.attempts)  # or another process has taken it over
    unchanged = ours.filter(run_at=job.run_at, attempts=job.attempts)  # or it has been queued again
    if every or error:
        unchanged.update(run_at=now + (every or RETRY_AFTER * job.attempts**2), error=error)
    else:
        unchanged.delete()
    ours.update(held_until=now)


def _repeat(loop: asyncio.AbstractEventLoop, work: Callable[[], None], wake_up: Event, seconds: int) -> None:
    use_event_loop(loop)
    while True:
        wake_up.clear()
        try:
            work()
        except Exception:
            log.exception("The job queue could not be read, and will be tried again")
            connection.close()  # it may be broken
        if connection.vendor == "postgresql":
            connection.close()  # which hands it back to the pool
        wake_up.wait(seconds)
