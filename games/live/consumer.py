"""One socket at one table."""

import asyncio
import json
import logging
import time
from collections.abc import Iterable
from typing import Any
from urllib.parse import parse_qs

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.utils import translation
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.guests import player_id_from
from engine.rules import Refusal
from games.declined import Declined
from games.models import Table
from games.screen.panels import Screen
from games.screen.refusals import explain
from games.screen.scene import scene_for

from . import doorway, metrics, throttle
from .announce import News
from .arrivals import Arrival, arriving
from .asides import Aside
from .database import in_database
from .moves import Overtaken
from .presence import Presence
from .requests import carry_out, read_request
from .room import Room, rooms
from .state import TableState
from .throttle import Throttle

log = logging.getLogger(__name__)

RELOAD = 4404  # the close code after which a page loads itself afresh
TRY_AGAIN = 4429
MOST_EARLY = 16  # messages read from a socket that is still waiting to be seated
TRUST_SECONDS = 300  # in case the news of a sign-out is lost

TOO_FAST = _("Too many taps at once. Wait a moment, then try again.")
LOST_SEAT = _("You no longer have a seat at this table.")
MADE_WAY = _("It is someone else's turn to sit. You have a place in the line.")
NOT_SAVED = _("The server could not save that. Please try again.")


class TableConsumer(AsyncWebsocketConsumer):
    room: Room | None = None
    player: int | None = None
    seated = dismissed = False
    trusted_until = 0.0  # when the session must be read again before cards are shown
    _standing: object = None  # what the asides last saw

    def __init__(self, topics: Iterable[type[Aside]]) -> None:
        super().__init__()
        self._topics = {kind.topic: kind for kind in topics}
        self._asides: dict[str, Aside] = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task for each message, and hops through its one shared thread, where a
        # slow query stalls every table. The room listens to the channel layer, once for all its sockets.
        self.scope, self.base_send = scope, send
        try:
            await receive()  # that it is connecting
            await self.accept()
            with arriving(scope["url_route"]["kwargs"]["slug"]) as arrival:
                early = await self._wait_for_turn(arrival, receive)
                await self._sit_down(arrival)
                for message in early:
                    await self.websocket_receive(message)
                arrival.end()
                while True:
                    message = await receive()
                    await getattr(self, get_handler_name(message))(message)
        except StopConsumer:
            pass
        finally:  # unlike disconnect(), this also runs when the consumer fails
            self.dismissed = True
            if self.room:
                doorway.release(self._who)
                await self.room.leave(self)
            for aside in self._asides.values():
                await aside.close()

    async def websocket_disconnect(self, message: object) -> None:
        raise StopConsumer

    async def _wait_for_turn(self, arrival: Arrival, receive: Any) -> list[Any]:
        """Keeps the page from giving up meanwhile. Returns what it said, such as its greetings."""
        early: list[Any] = []
        while not arrival.called.done() and len(early) < MOST_EARLY:
            heard = asyncio.ensure_future(receive())
            try:
                await asyncio.wait([arrival.called, heard], timeout=1, return_when=asyncio.FIRST_COMPLETED)
            finally:
                is_silent = heard.cancel()
            if is_silent:
                if not arrival.called.done():
                    await self.send("pong")
            elif heard.result()["type"] == "websocket.disconnect":
                raise StopConsumer
            else:
                early.append(heard.result())
        await asyncio.shield(arrival.called)
        return early

    async def _sit_down(self, arrival: Arrival) -> None:
        scope: Any = self.scope
        language = parse_qs(scope["query_string"].decode("latin-1")).get("language", [""])[0]
        self.language = language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        self.screen = Screen(self.language)
        self.throttle, self.warned = Throttle(throttle.BURST), False
        tables = Table.objects.filter(slug=scope["url_route"]["kwargs"]["slug"]).values_list("pk", flat=True)
        table_id, self.player = await in_database(lambda: (tables.first(), player_id_from(scope["cookies"])))
        if table_id is None:
            await self.dismiss()
            return
        self._who = self.player or doorway.address_of(scope)
        if (table_id in rooms and rooms[table_id].is_full_for(self.player)) or not doorway.admit(self._who):
            await self._answer(_("Too many pages are open. Waiting for room…"))
            await self.close(TRY_AGAIN)
            return
        self.trusted_until = time.time() + TRUST_SECONDS
        self.room = Room.of(table_id)
        await self.room.enter(self, arrival.at)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.room is None or self.dismissed:
            return
        if text_data and text_data[0] == "@" and await self._receive_aside(self.room, text_data):
            return
        if not self.throttle.allows():
            if not self.warned:
                await self._answer(TOO_FAST)
            self.warned = True
            return
        self.warned = False
        if text_data == "ping":
            await self.send("pong")
            return
        try:
            request = read_request(text_data)
            await carry_out(self.room, self.player, request)
            if "move" in request:
                self.throttle.refund()  # the game itself limits legal moves
        except Declined as declined:
            await self._answer(declined.reason)
        except Refusal as refusal:
            await self._answer(explain(refusal))
        except (DatabaseError, InterfaceError, Overtaken):
            log.exception("Table %s could not store a request", self.room.table_id)
            metrics.not_saved.inc()
            self.room.presence.wake(time.time())  # the lost time is ours, not the player's
            await self._answer(NOT_SAVED)

    async def _receive_aside(self, room: Room, frame: str) -> bool:
        """Returns whether the frame named a topic."""
        topic, _space, text = frame[1:].partition(" ")
        if topic not in self._topics:
            return False
        if topic not in self._asides:
            self._asides[topic] = self._topics[topic](self, room)
        aside = self._asides[topic]
        try:
            if not aside.throttle.allows():
                raise Declined(TOO_FAST)
            await aside.receive(read_request(text, aside.max_characters))
        except Declined as declined:
            if self.throttle.allows():  # or a flood would earn a flood of answers
                await aside.send(declined=self.translate(declined.reason))
        except (DatabaseError, InterfaceError):
            log.exception("Table %s could not store an aside", room.table_id)
            await aside.send(declined=self.translate(NOT_SAVED))
        return True

    def translate(self, text: Promise) -> str:
        with translation.override(self.language):
            return str(text)

    async def hear(self, news: News) -> None:
        if self.dismissed:
            return
        if news["type"] == "aside":
            if aside := self._asides.get(news["topic"]):
                await aside.hear(news["news"])
        elif news["player"] in (None, self.player):
            await self.send(f"@notice {json.dumps({'text': news['texts'][self.language]})}")
            if news["dismiss"]:
                await self.dismiss()

    async def show(self, state: TableState, presence: Presence, now: float) -> None:
        was_seated, self.seated = self.seated, state.table.seat_of(self.player) is not None
        if not self.seated:
            self.trusted_until = 0  # a sign-out is announced only to tables where the player sits
        elif now > self.trusted_until:
            await self.check_identity()
        if not self.dismissed and (html := self.screen.update(scene_for(state, presence, self.player, now))):
            lost_seat = was_seated and not self.seated
            reason = MADE_WAY if lost_seat and state.table.is_waiting(self.player) else LOST_SEAT
            await self.send(self.screen.redraw(reason) if lost_seat else html)
        standing = state.table, state.progress and (state.progress.results, state.progress.winner)
        if standing != self._standing:
            self._standing = standing
            for aside in list(self._asides.values()):
                await aside.refresh()

    async def dismiss(self) -> None:
        if not self.dismissed:
            self.dismissed = True
            await self.close(RELOAD)

    async def check_identity(self) -> None:
        """A socket would otherwise keep its player for good, whatever became of the session."""
        scope: Any = self.scope
        if await in_database(player_id_from, scope["cookies"]) == self.player:
            self.trusted_until = time.time() + TRUST_SECONDS
        elif not self.dismissed:
            self.player = None
            await self._answer(_("You signed in or out in another tab, so the table is reloading."))
            await self.dismiss()

    async def _answer(self, reason: Promise) -> None:
        """Says why nothing changed, and sends the whole table to undo whatever the page had assumed."""
        if self.room and (now := time.time()) < self.trusted_until:  # for the time left on the clock
            self.screen.update(scene_for(self.room.state, self.room.presence, self.player, now))
        await self.send(self.screen.redraw(reason))
