"""Collects only new garbage, because every table waits while it is collected.

To walk all objects takes a third of a second at 2,000 sockets. So what lives long, such as a socket or a
room, must end with no cycle, and be freed by its reference count.
"""

import asyncio
import gc
import time
from collections.abc import Callable, Sized

EVERY = 0.25  # seconds
LONGEST_WAIT = 5  # seconds, for a moment in which no page is being served
QUIET_HOUR, DAY = 3600, 24 * 3600  # between full collections, with few connections and with many
FEW = 100


async def collect_garbage(requests: Callable[[], Sized], connections: Callable[[], Sized]) -> None:
    gc.collect()
    gc.freeze()
    gc.disable()
    aged_at = whole_at = time.monotonic()
    while True:
        await asyncio.sleep(EVERY)
        now = time.monotonic()
        if now - whole_at > (QUIET_HOUR if len(connections()) < FEW else DAY):
            whole_at = now
            gc.collect()  # for the few cycles that were still in use as they aged
        elif requests() and now - aged_at < LONGEST_WAIT:  # a page leaves cycles, so it must not age
            gc.collect(0)
        else:
            aged_at = now
            gc.collect(1)
