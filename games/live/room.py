"""A table in one process: its cached state, its sockets and its timer.

No process owns a table. Each that has a socket there keeps a room, and the database settles their races.
"""

import asyncio
import logging
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from django.utils.translation import gettext_lazy as _

from engine.rules import Refusal, Seat, is_out_of_turn
from games.core import attendance, metrics, pace
from games.core.capacity import Load
from games.core.database import in_database, store
from games.core.declined import Declined
from games.core.delays import Delay
from games.core.loading import is_current, load_table
from games.core.news import Body, News, Ready, TopicNews
from games.core.places import Place, away_at, place_of
from games.core.presence import Presence
from games.core.state import Position, TableState
from games.models import MadeBy, Table
from games.screen.scene import Scenes
from games.tables import seating
from games.tables.dealing import deal_from_chain
from games.tables.moves import Overtaken, submit_move
from games.tables.picking import SOMEONE_IS_PICKING
from games.tables.votes import Vote

from .other_rooms import OtherRooms
from .schedule import Step, next_step
from .steps import take_step

log = logging.getLogger(__name__)

MOST_ONLOOKERS = 200  # sockets with no seat, at one table on one process
REMEMBERED_FOR = 30  # seconds, for which a closed room's state waits for a phone to return

rooms: dict[int, "Room"] = {}
_closed: dict[int, TableState] = {}


class Viewer(Protocol):
    player: int | None

    @property
    def is_blank(self) -> bool:
        """Whether it has yet to be shown the table."""

    async def show(self, scenes: Scenes) -> None: ...

    async def dismiss(self) -> None:
        """Makes the page load itself afresh."""

    async def hear(self, news: News) -> None:
        """Takes news that is for sockets, not for the table."""


class Room:
    state: TableState

    def __init__(self, table_id: int) -> None:
        self.table_id = table_id
        self.presence = Presence(time.time())
        self.viewers: set[Viewer] = set()
        self.lock = asyncio.Lock()  # held while the state is replaced
        self._others = OtherRooms(weakref.proxy(self))  # so that a closed room is freed at once
        self._changed = asyncio.Event()
        self._loaded_at = self._shown_at = 0.0
        self._ready: set[tuple[int, int]] = set()  # a hand, and a player who has read its score sheet
        self._tasks: list[asyncio.Task[None]] = []

    @classmethod
    def of(cls, table_id: int) -> "Room":
        if table_id not in rooms:
            rooms[table_id] = cls(table_id)
        return rooms[table_id]

    @property
    def is_open(self) -> bool:
        """Its loops ask, since Redis's client can swallow their cancelling."""
        return rooms.get(self.table_id) is self

    @property
    def away(self) -> frozenset[int]:
        return away_at(self.state.table, self.presence, time.time())

    def is_full_for(self, player: int | None) -> bool:
        if not self._tasks or place_of(self.state.table, player) is not Place.WATCHING:
            return False
        return (
            sum(self.state.table.seat_of(viewer.player) is None for viewer in self.viewers) >= MOST_ONLOOKERS
        )

    async def enter(self, viewer: Viewer, arrived_at: float) -> None:
        """The viewer gets the whole table as it is stored, and a covered seat comes back."""
        self.viewers.add(viewer)  # before any await, so that the room cannot close meanwhile
        async with self.lock:
            await self._others.join()  # before the load, so that no news falls in between
            # Those who arrive together share one load.
            if must_load := self._loaded_at < arrived_at and not await self._resume_for(viewer.player):
                await self._load()
            if not self.presence.has_any(self.state.table.players):
                self.presence.wake(time.time())  # even if a stranger has kept the room open
            if not self._tasks:
                loops = (
                    self._keep_time(),
                    self._others.listen(),
                    self._others.keep_beating(),
                    self._keep_attendance(),
                )
                self._tasks = [asyncio.create_task(loop) for loop in loops]
        await self._others.beat()
        await self.take_back(viewer.player)
        if must_load:  # it may have brought a change whose news is still to come
            await self.show()
        elif viewer.is_blank:
            await self.show(only_to=viewer.player)

    async def leave(self, viewer: Viewer) -> None:
        self.viewers.discard(viewer)
        if self.viewers:
            if self._tasks:
                await self._others.beat()
            return
        del rooms[self.table_id]
        Load.note(self.table_id, attended=False)
        if self._tasks and viewer.player in self.state.table.players and self.state.table.stands_alone:
            _closed[self.table_id] = self.state
            asyncio.get_running_loop().call_later(REMEMBERED_FOR, _closed.pop, self.table_id, None)
        while self._tasks:
            self._tasks.pop().cancel()
        await self._others.part()

    async def move(self, seat: Seat, move: str, seen: Position, made_by: MadeBy) -> None:
        """Stores a move, then shows it. Raises `Declined` or `Refusal` if it may not be made."""
        began = time.perf_counter()
        async with self.lock:
            while True:
                before = self.state
                if before.progress and not is_out_of_turn(move) and self._is_kawesh_moment():
                    raise Declined(_("One moment: everyone gets a chance to call Kawesh first."))
                if (picker := before.picker(time.time())) is not None and not (
                    picker == seat and is_out_of_turn(move)
                ):
                    raise Declined(SOMEONE_IS_PICKING)
                try:
                    self.state = await store(submit_move, before, seat, move, seen, made_by)
                    break
                except Overtaken:  # judge it again on the true state
                    await self.reload()
                    if self.state.progress == before.progress:
                        raise
            await self.show()
        metrics.moves.observe(time.perf_counter() - began)
        await self._others.tell_moves(before)

    async def deal(self, state: TableState) -> None:
        async with self.lock:
            if self.state is not state:  # the timer plans again
                return
            try:
                self.state = await store(deal_from_chain, state)
            except Overtaken:
                await self.reload()
            else:
                await self.show()

    async def act(self, action: Callable[..., None], *args: object) -> None:
        """Runs one of the actions in `games.tables` on this table, then shows the result."""
        async with self.lock:
            with suppress(Table.DoesNotExist):  # it has just closed, which the reload will say
                await store(action, self.table_id, *args)
            await self.reload()

    async def take_back(self, player: int | None) -> None:
        """Any sign of life ends a bot's cover."""
        seat = self.state.table.seat_of(player)
        if seat is not None and self.state.table.seats[seat].covered:
            await self.act(seating.cover, player, False)

    async def say_ready(self, player: int) -> None:
        """The player is done with the score sheet. It is not stored: if it is lost, the sheet just lasts."""
        if self.state.progress and self.state.hand.result:  # or the deal came just before the tap
            hand = self.state.progress.hand_id
            await self.note_ready(hand, player)
            await self._others.tell(Ready(hand, player))

    async def note_ready(self, hand: int, player: int) -> None:
        async with self.lock:
            self._ready = {ready for ready in self._ready if ready[0] >= hand} | {(hand, player)}
            self.state = self._with_ready(self.state)
            await self.show(only_to=player)

    async def relay(self, topic: str, body: Body) -> None:
        """To every socket at the table, on any process. It may be lost on the way."""
        await self.pass_on(news := TopicNews(topic, body))
        await self._others.tell(news)

    async def pass_on(self, news: News) -> None:
        for viewer in list(self.viewers):
            await viewer.hear(news)

    async def reload(self) -> None:
        """Call it with the lock held."""
        try:
            await self._load()
        except Table.DoesNotExist:  # it has expired
            for viewer in list(self.viewers):
                await viewer.dismiss()
        else:
            await self.show()

    async def show(self, only_to: int | None = None) -> None:
        self._changed.set()
        scenes = Scenes(self.state, self.presence, time.time())
        if only_to is None:
            self._shown_at = scenes.now
        for viewer in list(self.viewers):
            if only_to in (None, viewer.player):
                if scenes.state is not self.state or scenes.now < self._shown_at:  # while a viewer waited
                    scenes = Scenes(self.state, self.presence, time.time())
                try:
                    await viewer.show(scenes)
                except Exception:  # one viewer's page must not cost the others theirs
                    log.exception("Table %s could not be shown", self.table_id)

    async def _resume_for(self, player: int | None) -> bool:
        """Goes on from the known state for a player who returns, if it is still the stored one.

        Anyone else needs a load, and so does a table that was left for long, where names may have changed.
        """
        if self._tasks:
            state = self.state if self.presence.has_any(self.state.table.players) else None
        else:
            state = _closed.pop(self.table_id, None)
        if state is None or player not in state.table.players or not await in_database(is_current, state):
            return False
        self.state = state
        return True

    async def _load(self) -> None:
        began = time.monotonic()
        self.state = self._with_ready(await in_database(load_table, self.table_id))
        self._loaded_at = began

    def _with_ready(self, state: TableState) -> TableState:
        hand = state.progress and state.progress.hand_id
        seats = tuple(
            occupant._replace(votes=occupant.votes | {Vote.NEXT})
            if (hand, occupant.player) in self._ready
            else occupant
            for occupant in state.table.seats
        )
        return state._replace(table=state.table._replace(seats=seats))

    def _is_kawesh_moment(self) -> bool:
        return time.time() < pace.calls_open_at(self.state, self.presence)

    async def _keep_time(self) -> None:
        while self.is_open:
            try:
                self._changed.clear()
                # As of the last showing: if the Kawesh moment has ended since, that is still to be shown.
                step = next_step(self.state, self.presence, self._shown_at)
                await self._sleep_until(step.begins_at if step else None)
                if step and not self._changed.is_set() and time.time() >= step.begins_at:
                    await self._take(step)
            except Exception:
                log.exception("Table %s could not take its next step, and will try again", self.table_id)
                await asyncio.sleep(1)
                self.presence.wake(time.time())  # the lost time is ours, not the player's

    async def _sleep_until(self, at: float | None) -> None:
        """Or until the table changes."""
        with suppress(TimeoutError):
            async with asyncio.timeout(None if at is None else max(0, at - time.time())):
                await self._changed.wait()

    async def _keep_attendance(self) -> None:
        while self.is_open:
            if not self.state.table.players.isdisjoint(viewer.player for viewer in self.viewers):
                try:
                    async with self.lock:
                        if not await store(attendance.mark_active, self.table_id, self.state.table.version):
                            await self.reload()  # the news of a change was lost
                            await store(attendance.mark_active, self.table_id, self.state.table.version)
                except Exception:
                    log.exception("Table %s could not be marked as active", self.table_id)
            await asyncio.sleep(attendance.EVERY)

    async def _take(self, step: Step) -> None:
        if step.gives_up_on_someone and Delay.ended_at > self.presence.woke_at:
            self.presence.wake(Delay.ended_at)
            await self.show()
            return
        before = self.state
        try:
            await take_step(self, step)
        except (Declined, Refusal):  # a tap or another process got there first
            await asyncio.sleep(0.05)
            async with self.lock:
                if self.state is before:  # and the news of it was lost
                    await self.reload()
