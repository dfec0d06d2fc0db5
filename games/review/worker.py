"""Makes the queued reviews, one weighing at a time, whenever no live table needs a bot."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from channels.db import database_sync_to_async

from engine.bots import core_is_loaded
from engine.review import Report, review
from games.live import thinking
from games.models import Review

from . import queue
from .findings import choices_in
from .past import load_past

log = logging.getLogger(__name__)

LOOK_EVERY = 15  # seconds, for reviews that another process left; those asked for here start at once
STORE_EVERY = 1
MAKING_WAY = 0.05

_bells: set[Callable[[], object]] = set()
_in_database = partial(database_sync_to_async, thread_sensitive=False)
# At the usual priority: a lower one could be put aside while it held the GIL, with every table waiting.
_thread = ThreadPoolExecutor(1, thread_name_prefix="review")


def wake() -> None:
    """Tells this process's worker, from any thread, that a review has been asked for."""
    for ring in _bells:
        ring()


async def keep_reviewing() -> None:
    """Runs inside `baloot` for as long as it serves."""
    asked = asyncio.Event()
    ring = partial(asyncio.get_running_loop().call_soon_threadsafe, asked.set)
    _bells.add(ring)
    try:
        while True:
            asked.clear()
            try:
                while await review_next():
                    pass
            except Exception:
                log.exception("A review failed, and will be tried again")
            with suppress(TimeoutError):
                await asyncio.wait_for(asked.wait(), LOOK_EVERY)
    finally:
        _bells.remove(ring)


async def review_next() -> bool:
    """False if there is none for this process to make."""
    if not await _in_database(queue.waiting().exists)():
        return False
    while not core_is_loaded():  # before the claim, which a first compile could outlast
        await asyncio.sleep(0.5)
    claimed = await _in_database(queue.claim)()
    if claimed:
        await _make(claimed)
    return claimed is not None


async def _make(claimed: Review) -> None:
    past = await _in_database(load_past)(claimed.match)
    in_thread = partial(asyncio.get_running_loop().run_in_executor, _thread)
    reports = review(await in_thread(choices_in, past))
    report, stored_at = Report(0, []), time.monotonic()
    while report.percent < 100:
        if thinking.is_busy():
            await asyncio.sleep(MAKING_WAY)
        else:
            report = await in_thread(next, reports)
        if report.percent == 100 or time.monotonic() - stored_at > STORE_EVERY:
            if not await _in_database(queue.store)(claimed, report):
                return
            stored_at = time.monotonic()
