"""Runs the live game's queries off the event loop, on connections that stay open."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, ParamSpec, TypeVar

from asgiref.sync import async_to_sync
from django.db import InterfaceError, OperationalError, connection, transaction

from .capacity import Load
from .delays import Delay

P = ParamSpec("P")
T = TypeVar("T")
Write = tuple[Callable[[], Any], Future[Any]]

# SQLite has one writer, so more threads would only wait on its lock.
THREADS = 1 if connection.vendor == "sqlite" else 4
_threads = ThreadPoolExecutor(THREADS, thread_name_prefix="live-database")
LONGEST_GAP = 0.02  # seconds between commits; a millisecond for every 20 tables
_caller = threading.local()
_writes: deque[Write] = deque()


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Unlike Channels' `database_sync_to_async`, it neither reconnects each time nor waits for pages."""
    return await asyncio.wrap_future(_submit(partial(work, *args, **kwargs)))


async def store(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Runs a write, and returns once it is on the disk. It may run twice, but is committed once.

    SQLite waits for the disk at each commit, so writes that arrive together share one, as PostgreSQL's do.
    With many tables, commits are spaced a little, so that each has more to share.
    """
    if THREADS > 1:
        return await in_database(work, *args, **kwargs)
    stored: Future[T] = Future()
    _writes.append((partial(work, *args, **kwargs), stored))
    if gap := min(len(Load.tables) // 20 * 0.001, LONGEST_GAP):
        asyncio.get_running_loop().call_later(-time.monotonic() % gap, _submit_waiting)
    else:
        _submit_waiting()
    return await asyncio.wrap_future(stored)


def use_event_loop(loop: asyncio.AbstractEventLoop) -> None:
    """Tells `on_event_loop` which loop the present thread works for."""
    _caller.loop = loop


def on_event_loop(work: Callable[..., Coroutine[Any, Any, object]], *args: object) -> None:
    """From plain code. The live game's threads do not wait for it, since every table waits for them."""
    if loop := getattr(_caller, "loop", None):
        asyncio.run_coroutine_threadsafe(work(*args), loop)
    else:
        async_to_sync(work)(*args)


def _submit(work: Callable[[], T]) -> Future[T]:
    loop, asked_at = asyncio.get_running_loop(), time.time()

    def run() -> T:
        use_event_loop(loop)
        try:
            return work()
        except (InterfaceError, OperationalError):
            connection.close()  # it may be broken; the next query opens another
            raise
        finally:
            Delay.note(asked_at)

    return _threads.submit(run)


def _submit_waiting() -> None:
    if _writes:
        _submit(_store_waiting)


def _store_waiting() -> None:
    writes = [_writes.popleft() for _ in range(len(_writes))]
    _commit([write for write in writes if write[1].set_running_or_notify_cancel()])


def _commit(writes: list[Write]) -> None:
    committed: list[bool] = []
    try:
        if len(writes) < 2:
            results = [work() for work, _ in writes]
        else:
            with transaction.atomic():
                transaction.on_commit(lambda: committed.append(True))
                results = [work() for work, _ in writes]
    except Exception as error:
        is_broken = isinstance(error, InterfaceError | OperationalError)
        if is_broken:
            connection.close()
        for write in writes:
            if is_broken or committed or len(writes) == 1:
                write[1].set_exception(error)
            else:  # one of them was refused, which must not touch the others
                _commit([write])
    else:
        for (_, stored), result in zip(writes, results, strict=True):
            stored.set_result(result)
