"""A table in one process: its cached state, its sockets and its timer.

No process owns a table. Each that has a socket there keeps a room, and the database settles their races.
"""

import asyncio
import logging
import time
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
from games.core.loading import load_table
from games.core.news import Body, News, Ready, TopicNews
from games.core.places import Place, away_at, place_of
from games.core.presence import Presence
from games.core.state import Position, TableState
from games.models import MadeBy, Table
from games.tables import seating
from games.tables.moves import Overtaken, submit_move
from games.tables.picking import SOMEONE_IS_PICKING
from games.tables.votes import Vote

from .other_rooms import OtherRooms
from .schedule import Step, next_step
from .steps import take_step

log = logging.getLogger(__name__)

MOST_ONLOOKERS = 200  # sockets with no seat, at one table on one process

rooms: dict[int, "Room"] = {}


class Viewer(Protocol):
    player: int | None

    async def show(self, state: TableState, presence: Presence, now: float) -> None: ...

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
        self._others = OtherRooms(self)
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
    def away(self) -> frozenset[int]:
        return away_at(self.state.table, self.presence, time.time())

    def is_full_for(self, player: int | None) -> bool:
        if not self._tasks or place_of(self.state.table, player) is not Place.WATCHING:
            return False
        return (
            sum(self.state.table.seat_of(viewer.player) is None for viewer in self.viewers) >= MOST_ONLOOKERS
        )

    async def enter(self, viewer: Viewer, arrived_at: float) -> None:
        """Reconnecting is loading: the viewer gets the stored table, and a covered seat comes back."""
        self.viewers.add(viewer)  # before any await, so that the room cannot close meanwhile
        async with self.lock:
            await self._others.join()  # before the load, so that no news falls in between
            if self._loaded_at < arrived_at:  # those who arrive together share one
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
        await self.show()

    async def leave(self, viewer: Viewer) -> None:
        self.viewers.discard(viewer)
        if self.viewers:
            if self._tasks:
                await self._others.beat()
            return
        del rooms[self.table_id]
        Load.note(self.table_id, attended=False)
        for task in self._tasks:
            task.cancel()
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
        self._shown_at = now = time.time()
        for viewer in list(self.viewers):
            if only_to in (None, viewer.player):
                try:
                    await viewer.show(self.state, self.presence, now)
                except Exception:  # one viewer's page must not cost the others theirs
                    log.exception("Table %s could not be shown", self.table_id)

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
        while True:
            try:
                self._changed.clear()
                # As of the last showing: if the Kawesh moment has ended since, that is still to be shown.
                step = next_step(self.state, self.presence, self._shown_at)
                with suppress(TimeoutError):
                    async with asyncio.timeout(max(0, step.begins_at - time.time()) if step else None):
                        await self._changed.wait()
                if step and not self._changed.is_set() and time.time() >= step.begins_at:
                    await self._take(step)
            except Exception:
                log.exception("Table %s could not take its next step, and will try again", self.table_id)
                await asyncio.sleep(1)
                self.presence.wake(time.time())  # the lost time is ours, not the player's

    async def _keep_attendance(self) -> None:
        while True:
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
