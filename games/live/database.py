"""Runs the live game's queries off the event loop, on a connection that stays open."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from asgiref.sync import sync_to_async
from django.db import InterfaceError, OperationalError, connection

P = ParamSpec("P")
T = TypeVar("T")

# SQLite has one writer, so more threads would only wait on its lock.
THREADS = 1 if connection.vendor == "sqlite" else 4
_threads = ThreadPoolExecutor(THREADS, thread_name_prefix="live-database")


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Unlike Channels' `database_sync_to_async`, it neither reconnects each time nor waits for pages."""

    def run() -> T:
        try:
            return work(*args, **kwargs)
        except (InterfaceError, OperationalError):
            connection.close()  # it may be broken; the next query opens another
            raise

    return await sync_to_async(run, thread_sensitive=False, executor=_threads)()
