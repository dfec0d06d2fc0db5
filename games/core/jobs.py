"""Background work, kept in the database until it is done. `games.core.worker` runs it.

A job may run twice, since its process can die just before it is crossed off. One that fell due while the site
was down runs once when the site is back.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from threading import Event

from django.db import transaction
from django.utils import timezone

from games.models import Job

tasks: dict[str, "Task"] = {}
wake_ups: dict[str, Event] = {}  # by lane


@dataclass(frozen=True)
class Task:
    """A function that can be queued. Its name is stored, so it must never change."""

    name: str
    run: Callable[..., object]
    lane: str
    every: timedelta | None

    def enqueue(self, *arguments: int | str, at: datetime | None = None) -> None:
        """It is queued only if the present transaction commits. The same call again replaces the first."""
        anew = {"run_at": at or timezone.now(), "attempts": 0, "error": ""}
        Job.objects.update_or_create(name=self.name, arguments=json.dumps(arguments), defaults=anew)
        transaction.on_commit(wake_ups[self.lane].set)

    def queued(self, *arguments: int | str) -> Job | None:
        return Job.objects.filter(name=self.name, arguments=json.dumps(arguments)).first()


def task(
    name: str, *, lane: str = "default", every: timedelta | None = None
) -> Callable[[Callable[..., object]], Task]:
    """The whole site runs one job of a lane at a time, so slow work takes a lane of its own."""

    def register(run: Callable[..., object]) -> Task:
        assert name not in tasks, f"two tasks are named {name}"
        tasks[name] = Task(name, run, lane, every)
        wake_ups.setdefault(lane, Event())
        return tasks[name]

    return register
