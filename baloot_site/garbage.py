"""Collects only new garbage, because every table waits while it is collected.

To walk all objects takes a third of a second at 2,000 sockets. So what lives long, such as a socket or a
room, must end with no cycle, and be freed by its reference count.
"""

import asyncio
import ctypes
import gc
import platform
import time
from weakref import WeakSet

from .overrides.server import Site

EVERY = 0.25  # seconds
LONGEST_WAIT = 1.0  # for a moment in which no page is being served
MOST_AGED = 4000  # pages, about 100 MB, that a collection caught half way. Past this, all is collected
QUIET_EVERY, FEW = 3600, 100  # or after so many seconds, once there are only so few connections
M_ARENA_MAX = -8  # from glibc's malloc.h


def share_one_heap() -> None:
    """Django gives each page a thread, and glibc spreads threads over heaps that each grow to their peak."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def set_aside_old_objects() -> None:
    """No later collection walks the modules and templates that are loaded by now."""
    gc.collect()
    gc.freeze()


async def collect_garbage(site: Site) -> None:
    set_aside_old_objects()
    gc.disable()
    whole_at, aged = time.monotonic(), 0
    counted: WeakSet[object] = WeakSet()
    while True:
        await asyncio.sleep(EVERY)
        began = time.monotonic()
        # A page leaves cycles, so its objects must not be taken for old.
        while site.requests and time.monotonic() - began < LONGEST_WAIT:
            await asyncio.sleep(0.01)
        aged += sum(request not in counted for request in site.requests)
        counted.update(site.requests)
        if aged > MOST_AGED or (began - whole_at > QUIET_EVERY and len(site.connections) < FEW):
            whole_at, aged = began, 0
            gc.collect()
        else:
            gc.collect(1)
