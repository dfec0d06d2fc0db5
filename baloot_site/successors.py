"""Whether any process that shares our Redis is serving, and so could take tables over."""

import asyncio

from django.core.cache import caches

_KEY = "serving"
SAY_EVERY, BELIEVED_FOR = 1, 3  # seconds


async def keep_saying_serving() -> None:
    cache = caches["default"]  # here, or each thread would open a connection of its own
    while True:
        await asyncio.to_thread(cache.set, _KEY, True, BELIEVED_FOR)
        await asyncio.sleep(SAY_EVERY)


def anyone_serves() -> bool:
    """A process that has just stopped saying so still counts, which gives a successor time to speak."""
    return bool(caches["default"].get(_KEY))
