"""Races between requests, each on a thread and a database connection of its own."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager

import pytest
from django.db import connection, transaction

from games.core.declined import Declined

PATIENCE = 20  # seconds
_WAITING = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"

on_postgresql = pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer")


def together(*calls):
    """Starts every `(action, *args)` at once. Returns whether each was carried out rather than declined."""
    start = threading.Barrier(len(calls))

    def attempt(call):
        action, *args = call
        try:
            connection.ensure_connection()
            start.wait(30)
            action(*args)
        except Declined:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(attempt, calls))


@contextmanager
def uncommitted(action, *args):
    """Runs an action on another thread, whose transaction and locks last until the block ends."""
    is_done, may_commit = threading.Event(), threading.Event()

    def hold():
        try:
            with transaction.atomic():
                action(*args)
                is_done.set()
                assert may_commit.wait(PATIENCE), "the block waited for this transaction"
        finally:
            is_done.set()
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        held = thread.submit(hold)
        is_done.wait()
        try:
            yield
        finally:
            may_commit.set()
        held.result()


def overtaking(first, second):
    """Starts `second` while `first` is uncommitted, and commits that once PostgreSQL has made it wait."""
    with ThreadPoolExecutor(1) as thread:
        with uncommitted(*first), connection.cursor() as cursor:
            later = thread.submit(together, second)
            while not cursor.execute(_WAITING).fetchone():
                assert not wait([later], 0.01).done, "it did not wait"
        return later.result()[0]
