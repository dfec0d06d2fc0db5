"""Collects garbage only when there is some, because every table waits while it is collected."""

import asyncio
import gc

from .overrides.connections import Socket

EVERY = 5  # seconds between looks
MOST_CLOSED = 500  # sockets, about 20 MB. At 2,000 open ones, collecting them takes a third of a second


async def collect_garbage() -> None:
    """Left alone, Python stops often to walk every table's newest objects, and seldom frees old sockets."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000)
    while True:
        await asyncio.sleep(EVERY)
        if Socket.closed >= MOST_CLOSED:
            Socket.closed = 0
            gc.collect()
