"""Races between requests, each on a thread and a database connection of its own."""

import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from games.core.declined import Declined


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
