"""The channel layer of a single process."""

import time
from asyncio import Queue, QueueFull
from contextlib import suppress
from typing import Any

from channels.layers import InMemoryChannelLayer


class MemoryLayer(InMemoryChannelLayer):
    """Channels' own layer scans every channel on each message (14 ms at 1,000 tables) and copies it."""

    _next_cleaning = 0.0

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        for channel in self.groups.get(group, ()):
            if channel not in self.channels:
                self.channels[channel] = Queue(self.capacity)
            with suppress(QueueFull):
                self.channels[channel].put_nowait((time.time() + self.expiry, message))

    def _clean_expired(self) -> None:
        if time.monotonic() >= self._next_cleaning:
            self._next_cleaning = time.monotonic() + 10
            super()._clean_expired()  # type: ignore[misc]
