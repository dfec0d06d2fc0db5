"""How many sockets one visitor may have on this process, at all its tables."""

from collections import Counter
from typing import Any

from accounts.limits import address_from

from . import metrics

MOST_TABS = 40  # of one player
MOST_STRAYS = 500  # from one address, of visitors who are not yet players

Who = int | str  # a player, or else an address

_open: Counter[Who] = Counter()
metrics.sockets.set_function(_open.total)


def address_of(scope: Any) -> str:
    return address_from((scope.get("client") or [""])[0])


def admit(who: Who) -> bool:
    """Counts the socket, if there is room for it."""
    if _open[who] >= (MOST_STRAYS if isinstance(who, str) else MOST_TABS):
        return False
    _open[who] += 1
    return True


def release(who: Who) -> None:
    _open[who] -= 1
    if not _open[who]:
        del _open[who]
