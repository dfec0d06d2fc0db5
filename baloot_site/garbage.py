"""Collects garbage only when memory has grown, because every table waits while it is collected."""

import asyncio
import gc
import sys

EVERY = 2  # seconds between looks
GROWTH = 1.15  # since the last collection, which at 2,000 sockets takes a third of a second


async def collect_garbage() -> None:
    """Left alone, Python stops often to walk every table's newest objects, and seldom frees old sockets."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000)  # still there for a burst of garbage
    kept = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(EVERY)
        if sys.getallocatedblocks() > GROWTH * kept:
            gc.collect()
            kept = sys.getallocatedblocks()
