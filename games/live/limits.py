"""How many sockets one visitor may have on this process, and how fast each may send."""

import time
from collections import Counter
from typing import Any

from accounts.limits import address_from
from games.core import metrics

MOST_TABS = 40  # of one player
MOST_STRAYS = 500  # from one address, of visitors who are not yet players
BURST, A_SECOND = 40, 5  # messages

Who = int | str  # a player, or else an address

_open: Counter[Who] = Counter()


def address_of(scope: Any) -> str:
    return address_from((scope.get("client") or [""])[0])


def admit(who: Who) -> bool:
    """Counts the socket, if there is room for it."""
    if _open[who] >= (MOST_STRAYS if isinstance(who, str) else MOST_TABS):
        return False
    _open[who] += 1
    metrics.sockets.inc()
    return True


def release(who: Who) -> None:
    _open[who] -= 1
    metrics.sockets.dec()
    if not _open[who]:
        del _open[who]


class Throttle:
    """A token bucket."""

    def __init__(self, burst: int = BURST, a_second: float = A_SECOND) -> None:
        self._burst, self._a_second = burst, a_second
        self._left: float = burst
        self._counted_at = time.monotonic()

    def allows(self) -> bool:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._a_second)
        self._counted_at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def refund(self) -> None:
        self._left += 1
