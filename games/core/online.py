"""Who is looking at a page of the site, on any process, and who of them is playing. It is never stored.

Each process tells the others its own list. One that falls silent is forgotten with its people.
"""

import asyncio
import logging
import time
from collections.abc import Container, Iterable
from typing import Protocol
from uuid import uuid4

from django.conf import settings

from .announce import announce, announce_on_commit, channel_layer
from .news import Alerted, Looking, News

log = logging.getLogger(__name__)

GROUP = "online"
TICK = 1  # second
PAGE_SILENCE = 7.5  # a page that is in sight says so every 5 s
NEXT_PAGE = 2.5  # for which a closed page counts, so that a tap on a link shows as no gap
PROCESS_SILENCE = 5
NO_TABLE = 0


class Page(Protocol):
    in_sight_until: float

    def table(self) -> int:
        """Its table's id, negated unless its player sits there in a running match. Or else NO_TABLE."""

    async def show_alerts(self) -> None: ...


pages: dict[int, set[Page]] = {}  # this process's, by player
closed: dict[int, tuple[float, int]] = {}  # by player: until when their last page counts, and its table
_process = uuid4().hex
_alerting: set[asyncio.Task[None]] = set()  # apart, so that a slow one holds up no news
_lists: dict[str, tuple[float, dict[int, int]]] = {}  # by process: until when it is believed, and its tables


def table_of(player_id: int) -> int | None:
    """Where they are playing, NO_TABLE if they are only looking, or None if they are not."""
    return max(
        (max(tables[player_id], NO_TABLE) for tables in _believed() if player_id in tables), default=None
    )


def is_looking(player_id: int) -> bool:
    return table_of(player_id) is not None


def is_at(player_id: int, table_ids: Container[int]) -> bool:
    return any(abs(tables.get(player_id, NO_TABLE)) in table_ids for tables in _believed())


def count_playing() -> int:
    return len({player for tables in _believed() for player, table in tables.items() if table > 0})


def alert(player_ids: Iterable[int]) -> None:
    """After the commit, every page of these players asks again what is waiting for them."""
    announce_on_commit(GROUP, Alerted(list(player_ids)))


def count_pages() -> dict[int, int]:
    now = time.monotonic()
    for player in [player for player, (until, _table) in closed.items() if until < now]:
        del closed[player]
    tables = {player: table for player, (_until, table) in closed.items()}
    for player, own in pages.items():
        for page in own:
            if page.in_sight_until > now:
                table, other = page.table(), tables.get(player, NO_TABLE)
                tables[player] = max(table, other) if table and other else table or other
    _lists[_process] = now + PROCESS_SILENCE, tables
    return tables


async def watch_pages() -> None:
    channel = await channel_layer().new_channel()
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(_listen(channel))
        while True:
            tables = count_pages()
            if settings.REDIS_URL:
                await announce(GROUP, Looking(_process, list(tables), list(tables.values())))
            await asyncio.sleep(TICK)


def _believed() -> list[dict[int, int]]:
    now = time.monotonic()
    return [tables for until, tables in list(_lists.values()) if until > now]


async def _listen(channel: str) -> None:
    while True:
        try:
            await channel_layer().group_add(GROUP, channel)
            while True:
                await _hear(News.decode(await channel_layer().receive(channel)))
        except Exception as error:
            log.warning("News of who is online was lost: %r", error)
            await asyncio.sleep(PROCESS_SILENCE)


async def _hear(news: News) -> None:
    match news:
        case Looking(process, players, tables) if process != _process:
            now = time.monotonic()
            for silent in [each for each, (until, _tables) in _lists.items() if until < now]:
                del _lists[silent]
            _lists[process] = now + PROCESS_SILENCE, dict(zip(players, tables, strict=True))
        case Alerted(players):
            for page in [page for player in players for page in pages.get(player, ())]:
                _alerting.add(task := asyncio.create_task(_show_alerts(page)))
                task.add_done_callback(_alerting.discard)


async def _show_alerts(page: Page) -> None:
    try:
        await page.show_alerts()
    except Exception as error:
        log.warning("An alert was not shown: %r", error)
