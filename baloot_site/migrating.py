"""Brings the database up to date. Processes that start together take turns."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection

_LOCK = 152  # any number that nothing else in the database locks
PATIENCE = 3600  # seconds


def migrate() -> None:
    with _alone():
        call_command("migrate", interactive=False, verbosity=0)
    connection.close()


@contextmanager
def _alone() -> Iterator[None]:
    """Either lock ends with its process."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_LOCK])
            yield
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_LOCK])
    else:
        with closing(sqlite3.connect(settings.DATA_DIR / "migrating.lock", timeout=PATIENCE)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield
