"""The channel layer of a single process."""

import time

from channels.layers import InMemoryChannelLayer


class MemoryLayer(InMemoryChannelLayer):
    """Channels' own layer scans every channel on each message: 14 ms at 1,000 tables."""

    _next_cleaning = 0.0

    def _clean_expired(self) -> None:
        if time.monotonic() >= self._next_cleaning:
            self._next_cleaning = time.monotonic() + 10
            super()._clean_expired()  # type: ignore[misc]
