"""What the rooms of one table, on different processes, tell each other over the channel layer."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import DatabaseError, InterfaceError

from games.core import online
from games.core.announce import EVERYONE, LAYER_TIMEOUT, announce, channel_layer, table_group
from games.core.capacity import Load
from games.core.delays import Delay
from games.core.news import Changed, ChangedBeside, Delayed, Heartbeat, Moved, News, Probe, Ready
from games.core.places import waiting_beside
from games.core.presence import HEARTBEAT_SECONDS
from games.core.state import LoggedMove, Position, TableState

if TYPE_CHECKING:
    from .room import Room

log = logging.getLogger(__name__)


class OtherRooms:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self._name = room.presence.name
        self._channel = ""
        self._failing = self._has_parted = False
        self._joined = asyncio.Event()

    async def join(self) -> None:
        """With the layer down the room plays on alone, and tries again at each heartbeat."""
        # A send goes first, since channels-redis keeps a queue for every channel that it fails to open.
        if self._joined.is_set() or not await self.tell(Probe()):
            return
        try:
            async with asyncio.timeout(LAYER_TIMEOUT):
                self._channel = self._channel or await channel_layer().new_channel()
                for group in (table_group(self._room.table_id), EVERYONE):
                    await channel_layer().group_add(group, self._channel)
        except Exception as error:
            log.warning("Table %s could not join the channel layer: %r", self._room.table_id, error)
        else:
            self._joined.set()

    async def part(self) -> None:
        self._has_parted = True
        if not self._channel:
            return
        with suppress(Exception):  # with the layer down there is no group to leave
            for group in (table_group(self._room.table_id), EVERYONE):
                await channel_layer().group_discard(group, self._channel)
        await self.tell(Heartbeat([], 0, [0, 0], 0))

    async def tell_moves(self, before: TableState) -> None:
        """The moves made since `before`, which are public once made.

        A room that is not yet known needs none: the heartbeat that greets it says how far this one has got.
        """
        was, now = before.progress, self._room.state.progress
        if was and now and self._room.presence.has_other_rooms:
            entries = [list(entry) for entry in now.entries[len(was.entries) :]]
            await self.tell(Moved(was.hand_id, list(before.seen), entries, now.moved_at))

    async def _update_presence(self) -> list[int]:
        room = self._room
        players = [viewer.player for viewer in room.viewers if viewer.player]
        Load.note(room.table_id, attended=not room.state.table.players.isdisjoint(players))
        players += waiting_beside(room.state.table, players, online.is_at)
        if room.presence.hear(self._name, players, time.time()):
            await room.show()
        return players

    async def beat(self) -> None:
        room, players = self._room, await self._update_presence()
        reached = room.state.table.version, list(room.state.seen)
        sent = await self.tell(Heartbeat(players, *reached, room.presence.timed_from))
        cut_off = not (sent and self._joined.is_set())
        if cut_off != room.presence.cut_off:
            room.presence.cut_off = cut_off
            room.presence.wake(time.time())
            await room.show()

    async def keep_beating(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            if self._has_parted:  # Redis's client can swallow the cancelling of this task
                return
            presence = self._room.presence
            if not (settings.REDIS_URL or presence.has_other_rooms or presence.cut_off):
                await self._update_presence()  # there is no other process to tell
                continue
            await self.join()
            await self.beat()
            if presence.cut_off:
                await self._read_the_log()

    async def _read_the_log(self) -> None:
        """With no news, it is the only way to learn of moves made on other processes."""
        room = self._room
        if room.state.table.players - {viewer.player for viewer in room.viewers}:
            with suppress(DatabaseError, InterfaceError):
                async with room.lock:
                    await room.reload()

    async def listen(self) -> None:
        await self._joined.wait()
        while not self._has_parted:
            try:
                message = await channel_layer().receive(self._channel)
                if message["sender"] != self._name:
                    await self._hear(News.decode(message), message["sender"])
            except Exception:
                log.exception("Table %s could not take in its news", self._room.table_id)
                await asyncio.sleep(1)

    async def tell(self, news: News) -> bool:
        """After a failure only the heartbeat keeps trying, so that a layer that hangs holds no player up."""
        if self._failing and not isinstance(news, Heartbeat | Probe):
            return False
        self._failing = not await announce(table_group(self._room.table_id), news, self._name)
        return not self._failing

    async def _hear(self, news: News, sender: str) -> None:
        match news:
            case Moved():
                await self._apply(news)
            case Changed(version):
                await self._catch_up(version)
            case ChangedBeside():
                async with self._room.lock:
                    await self._room.reload()
            case Heartbeat():
                await self._catch_up(news.version, Position(*news.position))
                await self._meet(news, sender)
            case Ready(hand_id, player):
                await self._room.note_ready(hand_id, player)
            case Delayed():
                Delay.ended_at = time.time()
            case _:
                await self._room.pass_on(news)

    async def _apply(self, moved: Moved) -> None:
        room, answering = self._room, Position(*moved.answering)
        async with room.lock:
            state = room.state
            if answering == state.seen and state.progress and state.progress.hand_id == moved.hand_id:
                room.state = state.after([LoggedMove(*move) for move in moved.moves], moved.at)
                await room.show()
            elif answering >= state.seen:
                await room.reload()

    async def _catch_up(self, version: int, position: Position | None = None) -> None:
        room = self._room
        async with room.lock:
            state = room.state
            if version > state.table.version or (position and state.progress and position > state.seen):
                await room.reload()

    async def _meet(self, heartbeat: Heartbeat, sender: str) -> None:
        presence, seated, now = self._room.presence, self._room.state.table.players, time.time()
        is_new, was_deserted = not presence.knows(sender), not presence.has_any(seated)
        if (is_new or was_deserted) and seated.intersection(heartbeat.players):
            if was_deserted:  # only onlookers have kept this room open
                presence.wake(now)
            presence.timed_from = min(presence.timed_from, heartbeat.timed_from)
        if presence.hear(sender, heartbeat.players, now) or is_new:
            await self._room.show()
        if is_new:
            await self.beat()
