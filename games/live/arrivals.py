"""Seats new sockets one table at a time.

After a restart every phone comes at once. Served together, all would be slow, give up and come again, and
the tables that were back would wait behind them.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from games.core.announce import EVERYONE, announce
from games.core.delays import Delay
from games.core.news import Delayed

AT_ONCE = 8  # sockets of one table; the rest go to the back
LONGEST_TURN = 0.3  # seconds, after which a table that is stuck holds no other up


class Arrival:
    def __init__(self) -> None:
        loop = asyncio.get_running_loop()
        self.called: asyncio.Future[None] = loop.create_future()
        self.seated: asyncio.Future[None] = loop.create_future()  # or gone
        self.at = time.monotonic()
        _unseated[self] = time.time()

    def end(self) -> None:
        if _unseated.pop(self, None):
            self.seated.set_result(None)


class _Queue:
    def __init__(self) -> None:
        self._tables: dict[str, list[Arrival]] = {}
        self._calling: asyncio.Task[None] | None = None

    def add(self, path: str, arrival: Arrival) -> None:
        self._tables.setdefault(path, []).append(arrival)
        if self._calling is None or self._calling.done():
            self._calling = asyncio.create_task(self._call())

    def holds(self, path: str) -> bool:
        return path in self._tables

    async def _call(self) -> None:
        while self._tables:
            path = next(iter(self._tables))
            waiting = [arrival for arrival in self._tables.pop(path) if arrival in _unseated]
            if waiting[AT_ONCE:]:
                self._tables[path] = waiting[AT_ONCE:]
            for arrival in waiting[:AT_ONCE]:
                arrival.called.set_result(None)
            if waiting:
                await asyncio.wait([arrival.seated for arrival in waiting[:AT_ONCE]], timeout=LONGEST_TURN)


_unseated: dict[Arrival, float] = {}  # since when, oldest first
_sockets: Counter[str] = Counter()  # by table
_opening, _joining = _Queue(), _Queue()


@contextmanager
def arriving(path: str) -> Iterator[Arrival]:
    """For the socket's whole life. One whose table is already open does not wait for those that are not."""
    arrival = Arrival()
    is_open = _sockets[path] and not _opening.holds(path)
    (_joining if is_open else _opening).add(path, arrival)
    _sockets[path] += 1
    try:
        yield arrival
    finally:
        arrival.end()
        _sockets[path] -= 1
        if not _sockets[path]:
            del _sockets[path]


def waiting_since() -> float:
    return next(iter(_unseated.values()), time.time())


async def until_seated() -> None:
    """Waits until no phone is in the queue, or for half a minute."""
    for _ in range(60):
        if time.time() - waiting_since() < 0.1:
            return
        await asyncio.sleep(0.5)


async def watch_delays() -> None:
    """Tells every process of this one's delays, since a table's players may be on any."""
    while True:
        due = time.time() + 0.5
        await asyncio.sleep(0.5)
        Delay.note(min(due, waiting_since()))
        if Delay.is_untold:
            Delay.is_untold = False
            await announce(EVERYONE, Delayed())
