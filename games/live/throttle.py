"""How fast one socket may send."""

import time

BURST = 40
A_SECOND = 5


class Throttle:
    """A token bucket."""

    def __init__(self) -> None:
        self._left: float = BURST
        self._counted_at = time.monotonic()

    def allows(self) -> bool:
        now = time.monotonic()
        self._left = min(BURST, self._left + (now - self._counted_at) * A_SECOND)
        self._counted_at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def refund(self) -> None:
        self._left += 1
