"""Voice on one socket: joining, leaving and signalling. The sound itself never passes through the site."""

import asyncio
import secrets
import time

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.core.declined import Declined
from games.core.news import Body
from games.live.limits import Throttle
from games.live.reading import NOT_UNDERSTOOD, Request
from games.live.room import Room
from games.live.sockets import Socket
from games.live.topics import TableTopic, register_topic
from games.tables.locking import NOT_SEATED

from . import roster
from .orders import Orders, lacks_a_relay, orders_for
from .roster import WATCHERS, Caller, Roster
from .signalling import read_signal

MOVED = _("You joined voice in another tab, so it has stopped in this one.")
PRIVATE_ONLY = _("On this site voice is for private tables, since it would show strangers your IP address.")
FULL = _("This table's voice is full: four players and four who watch.")
TOO_OFTEN = _("You have joined voice too many times. Wait a moment, then try again.")


@register_topic
class VoiceTopic(TableTopic):
    name = "voice"
    max_characters = 8000
    burst, a_second = 200, 10.0

    def __init__(self, socket: Socket, room: Room) -> None:
        super().__init__(socket, room)
        self._me: Caller | None = None
        self._roster = Roster()
        # Each of these makes other people's phones open a connection, so they are dearer than other messages.
        self._joins, self._offers = Throttle(20, 0.2), Throttle(90, 1)
        self._orders: Orders | None = None
        self._heartbeat: asyncio.Task[None] | None = None

    async def receive(self, request: Request) -> None:
        if self._orders is None:
            await self.relay(roll_call=True)
        match request:
            case {"do": "watch"}:
                pass
            case {"do": "join"}:
                await self._join()
            case {"do": "leave"}:
                await self._leave()
            case {"do": "report", "mic": bool(mic), "ready": bool(ready)}:
                if self._me:
                    self._me = self._me._replace(mic=mic, ready=ready)
                    await self._say_here()
            case {"do": "signal", "to": str(to)}:
                await self._signal(to, request)
            case _unknown:
                await self._show()
                raise Declined(NOT_UNDERSTOOD)
        await self._show()

    async def hear(self, news: Body) -> None:
        match news:
            case {"roll_call": True}:
                await self._say_here()
            case {"here": facts}:
                await self._meet(Caller(*facts))
            case {"gone": caller_id}:
                self._roster.drop(caller_id)
                await self._show()
            case {"to": to, "sender": sender, "signal": signal}:
                if self._me and to == self._me.id and self._is_in_voice(sender):
                    await self.send(sender=sender, signal=signal)

    async def refresh(self) -> None:
        await self._show()

    async def close(self) -> None:
        if self._heartbeat:
            self._heartbeat.cancel()
            self._heartbeat = None
        await self._leave()

    async def _join(self) -> None:
        if not self._may_talk() or self.socket.player is None:
            await self._put_out(NOT_SEATED)
        elif lacks_a_relay(self.table):
            await self._put_out(PRIVATE_ONLY)
        elif not self._joins.allows():
            await self._put_out(TOO_OFTEN)
        else:
            await self._leave()
            self._me = Caller(time.time(), secrets.token_hex(8), self.socket.player)
            await self._say_here()
            await self.relay(roll_call=True)

    async def _leave(self) -> None:
        if me := self._me:
            self._me = None
            self._roster.drop(me.id)
            await self.relay(gone=me.id)

    async def _put_out(self, reason: Promise) -> None:
        await self.send(out=self.socket.translate(reason))
        await self._leave()

    async def _signal(self, to: str, request: Request) -> None:
        if not self._may_talk():
            raise Declined(NOT_SEATED)
        signal = read_signal(request)
        if not (signal and self._me and to != self._me.id and self._is_in_voice(to)):
            return  # one of the two may have just left
        if signal["kind"] != "offer" or self._offers.allows():
            await self.relay(to=to, sender=self._me.id, signal=signal)

    def _may_talk(self) -> bool:
        return self.table.talker(self.socket.player) is not None

    def _is_crowded_out(self, me: Caller) -> bool:
        callers = self._roster.by_seat(self.table)
        return all(caller.player != me.player for caller in callers.values()) and WATCHERS[-1] in callers

    def _is_in_voice(self, caller_id: str) -> bool:
        return any(caller.id == caller_id for caller in self._roster.by_seat(self.table).values())

    async def _say_here(self) -> None:
        if self._me:
            await self.relay(here=list(self._me))

    async def _meet(self, caller: Caller) -> None:
        self._roster.hear(caller, time.time())
        if self._heartbeat is None or self._heartbeat.done():
            self._heartbeat = asyncio.create_task(self._keep_beating())
        if self._me and self._me.player == caller.player and self._me.id != caller.id and self._me < caller:
            await self._put_out(MOVED)
        await self._show()

    async def _keep_beating(self) -> None:
        """Makes up for lost news, and notices what only time changes: a mute or a password running out."""
        while self._roster:
            await asyncio.sleep(roster.HEARTBEAT_SECONDS)
            await (self._leave() if self.socket.dismissed else self._say_here())
            self._roster.drop_silent(time.time())
            await self._show()

    async def _show(self) -> None:
        if self._me and not self._may_talk():
            await self._put_out(_("You no longer have a seat at this table."))
        if self._me and self.seat is None and self._is_crowded_out(self._me):
            await self._put_out(FULL)
        if self._me and lacks_a_relay(self.table):
            await self._put_out(PRIVATE_ONLY)
        state = self.room.state
        orders = orders_for(
            state, self._roster.by_seat(state.table), self.socket.player, self._me, time.time()
        )
        if orders != self._orders:
            self._orders = orders
            await self.send(orders=orders)
