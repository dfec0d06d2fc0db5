"""Runs the live game's queries off the event loop, on connections that stay open."""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from asgiref.sync import async_to_sync
from django.db import InterfaceError, OperationalError, connection

P = ParamSpec("P")
T = TypeVar("T")

# SQLite has one writer, so more threads would only wait on its lock.
THREADS = 1 if connection.vendor == "sqlite" else 4
_threads = ThreadPoolExecutor(THREADS, thread_name_prefix="live-database")
_caller = threading.local()


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Unlike Channels' `database_sync_to_async`, it neither reconnects each time nor waits for pages."""
    loop = asyncio.get_running_loop()

    def run() -> T:
        _caller.loop = loop
        try:
            return work(*args, **kwargs)
        except (InterfaceError, OperationalError):
            connection.close()  # it may be broken; the next query opens another
            raise

    return await loop.run_in_executor(_threads, run)


def on_event_loop(work: Callable[..., Coroutine[Any, Any, object]], *args: object) -> None:
    """From plain code. The live game's threads do not wait for it, since every table waits for them."""
    if loop := getattr(_caller, "loop", None):
        asyncio.run_coroutine_threadsafe(work(*args), loop)
    else:
        async_to_sync(work)(*args)
