"""What the rooms of one table, on different processes, tell each other over the channel layer."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from django.db import DatabaseError, InterfaceError

from .announce import EVERY_TABLE, PATIENCE, News, announce, channel_layer, group_of
from .capacity import Load
from .delays import Delay
from .presence import PULSE_SECONDS
from .state import Entry, Seen, TableState

if TYPE_CHECKING:
    from .room import Room

log = logging.getLogger(__name__)


class Neighbours:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self._name = room.presence.name
        self._channel = ""
        self._failing = False
        self._joined = asyncio.Event()

    async def join(self) -> None:
        """With the layer down the room plays on alone, and tries again at each pulse."""
        # A send goes first, since channels-redis keeps a queue for every channel that it fails to open.
        if self._joined.is_set() or not await self.tell("knock"):
            return
        try:
            async with asyncio.timeout(PATIENCE):
                self._channel = self._channel or await channel_layer().new_channel()
                for group in (group_of(self._room.table_id), EVERY_TABLE):
                    await channel_layer().group_add(group, self._channel)
        except Exception as error:
            log.warning("Table %s could not join the channel layer: %r", self._room.table_id, error)
        else:
            self._joined.set()

    async def part(self) -> None:
        if not self._channel:
            return
        with suppress(Exception):  # with the layer down there is no group to leave
            for group in (group_of(self._room.table_id), EVERY_TABLE):
                await channel_layer().group_discard(group, self._channel)
        await self.tell("pulse", players=[], version=0, seen=[0, 0])

    async def tell_moves(self, before: TableState) -> None:
        """The moves made since `before`, which are public once made.

        A room that is not yet known needs none: the pulse that greets it will say how far this one has got.
        """
        was, now = before.progress, self._room.state.progress
        if was and now and self._room.presence.has_neighbours:
            entries = [list(entry) for entry in now.entries[len(was.entries) :]]
            await self.tell(
                "moved", hand=was.hand_id, seen=list(before.seen), entries=entries, at=now.moved_at
            )

    async def pulse(self) -> None:
        """Says who is here, and how far this room has got, so that lost news is noticed."""
        room = self._room
        players = [viewer.player for viewer in room.viewers if viewer.player]
        Load.note(room.table_id, attended=not room.state.table.players.isdisjoint(players))
        if room.presence.hear(self._name, players, time.time()):
            await room.show()
        reached = {"version": room.state.table.version, "seen": list(room.state.seen)}
        sent = await self.tell("pulse", players=players, timed_from=room.presence.timed_from, **reached)
        cut_off = not (sent and self._joined.is_set())
        if cut_off != room.presence.cut_off:
            room.presence.cut_off = cut_off
            room.presence.wake(time.time())
            await room.show()

    async def keep_pulse(self) -> None:
        while True:
            await asyncio.sleep(PULSE_SECONDS)
            await self.join()
            await self.pulse()
            if self._room.presence.cut_off:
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
        while True:
            try:
                news = await channel_layer().receive(self._channel)
                if news.get("room") != self._name:
                    await self._hear(news)
            except Exception:
                log.exception("Table %s could not take in its news", self._room.table_id)
                await asyncio.sleep(1)

    async def tell(self, kind: str, **facts: object) -> bool:
        """After a failure only the pulse keeps trying, so that a layer that hangs holds no player up."""
        if self._failing and kind not in ("pulse", "knock"):
            return False
        news = {"type": kind, "room": self._name, **facts}
        self._failing = not await announce(self._room.table_id, news)
        return not self._failing

    async def _hear(self, news: News) -> None:
        room = self._room
        if news["type"] in ("aside", "notice"):
            await room.pass_on(news)
            return
        if news["type"] == "delay":
            Delay.ended_at = time.time()
            return
        if news["type"] == "ready":
            await room.note_ready(news["hand"], news["player"])
            return
        if news["type"] == "identity":
            for viewer in [viewer for viewer in room.viewers if viewer.player == news["player"]]:
                await viewer.check_identity()
            return
        async with room.lock:
            state, seen = room.state, Seen(*news.get("seen", (0, 0)))
            if news["type"] == "moved" and seen >= state.seen:
                if seen == state.seen and state.progress and state.progress.hand_id == news["hand"]:
                    room.state = state.after([Entry(*entry) for entry in news["entries"]], news["at"])
                    await room.show()
                else:
                    await room.reload()
            elif news.get("version", 0) > state.table.version or (state.progress and seen > state.seen):
                await room.reload()
        if news["type"] == "pulse":
            await self._meet(news)

    async def _meet(self, pulse: News) -> None:
        presence, seated, now = self._room.presence, self._room.state.table.players, time.time()
        is_new, was_deserted = not presence.knows(pulse["room"]), not presence.has_any(seated)
        if (is_new or was_deserted) and seated.intersection(pulse["players"]):
            if was_deserted:  # only onlookers have kept this room open
                presence.wake(now)
            presence.timed_from = min(presence.timed_from, pulse["timed_from"])
        if presence.hear(pulse["room"], pulse["players"], now) or is_new:
            await self._room.show()
        if is_new:
            await self.pulse()
