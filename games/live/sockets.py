"""What every socket does: it knows its player, keeps to its limits, answers pings, and carries topics."""

import asyncio
import json
import logging
from contextlib import AsyncExitStack, suppress
from typing import Any
from urllib.parse import parse_qsl

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.utils import translation
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.guests import player_id_from
from games.core.announce import EVERYONE, LAYER_TIMEOUT, channel_layer, player_group
from games.core.database import in_database
from games.core.declined import Declined
from games.core.news import News, Notice, SessionsChanged, TopicNews

from . import limits
from .arrivals import Arrival, arriving
from .limits import Throttle
from .reading import NOT_UNDERSTOOD, read_request
from .topics import TableTopic, Topic, topics

log = logging.getLogger(__name__)

RELOAD = 4404  # the close code after which a page loads itself afresh
RECONNECT = 4401
TRY_AGAIN = 4429
MOST_EARLY = 16  # messages read from a socket that is still waiting for its turn
MOST_FOLLOWED = 20  # groups

TOO_FAST = _("Too many taps at once. Wait a moment, then try again.")
NOT_SAVED = _("The server could not save that. Please try again.")


class Socket(AsyncWebsocketConsumer):
    player: int | None = None
    dismissed = False
    _visitor: limits.Who | None = None  # once it is counted
    _channel = ""
    _listening: asyncio.Task[None] | None = None

    def __init__(self) -> None:
        super().__init__()
        self.topics: dict[str, Topic] = {}
        self._followed: set[str] = set()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task for each message, and hops through its one shared thread, where a
        # slow query stalls every table. See baloot_site/overrides.
        self.scope, self.base_send = scope, send
        try:
            await receive()  # that it is connecting
            await self.accept()
            with arriving(scope["path"]) as arrival:
                early = await self._wait_for_turn(arrival, receive)
                await self._admit(arrival)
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
            async with AsyncExitStack() as last_first:  # each step is taken even if another fails
                last_first.callback(self.topics.clear)  # they refer to the socket, and would make a cycle
                last_first.push_async_callback(self._unfollow)
                for topic in self.topics.values():
                    last_first.push_async_callback(topic.close)
                if self._visitor is not None:
                    limits.release(self._visitor)
                    await self.leave()

    async def websocket_disconnect(self, message: object) -> None:
        raise StopConsumer

    async def enter(self, arrived_at: float) -> None:
        """The socket is admitted. A page with no table hears what is said to its player and to everyone."""
        await self.follow(EVERYONE)
        await self.follow_player()
        await self.send("pong")

    async def leave(self) -> None:
        pass

    async def handle(self, text: str | None) -> None:
        """Takes a message that is for no topic."""
        await self.decline(NOT_UNDERSTOOD)

    async def decline(self, reason: Promise | str) -> None:
        await self._notify(self.translate(reason))

    def open_topic(self, kind: type[Topic]) -> Topic | None:
        return None if issubclass(kind, TableTopic) else kind(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.dismissed:
            return
        if text_data and text_data[0] == "@" and await self._receive_on_topic(text_data):
            return
        if self.throttle.allows():
            self._warned = False
            await (self.send("pong") if text_data == "ping" else self.handle(text_data))
        elif not self._warned:
            self._warned = True
            await self.decline(TOO_FAST)

    async def hear(self, news: News) -> None:
        match news:
            case _ if self.dismissed:
                pass
            case TopicNews(name, body) if name in self.topics:
                await self.topics[name].hear(body)
            case SessionsChanged(player) if player == self.player:
                await self.check_identity()
            case Notice(texts, player, reload) if player in (None, self.player):
                await self._notify(texts[self.language])
                if reload:
                    await self.dismiss()

    async def follow(self, group: str) -> None:
        """From now on, what is published to this group reaches the socket's topics."""
        if group in self._followed:
            return
        if len(self._followed) >= MOST_FOLLOWED:
            raise Declined(TOO_FAST)
        try:
            async with asyncio.timeout(LAYER_TIMEOUT):
                self._channel = self._channel or await channel_layer().new_channel()
                await channel_layer().group_add(group, self._channel)
        except Exception as error:
            log.warning("A socket could not join the channel layer: %r", error)
            await self.dismiss(TRY_AGAIN)
            return
        self._followed.add(group)
        self._listening = self._listening or asyncio.create_task(self._listen())

    async def follow_player(self) -> None:
        if self.player:
            await self.follow(player_group(self.player))

    async def check_identity(self) -> None:
        """A socket would otherwise keep its player for good, whatever became of the session."""
        if await self._identify() != self.player and not self.dismissed:
            self.player = None
            await self.let_go()

    async def let_go(self) -> None:
        """The page only opens another socket. A reload could cut short the very sign-in that caused this."""
        await self.dismiss(RECONNECT)

    async def dismiss(self, code: int = RELOAD) -> None:
        if not self.dismissed:
            self.dismissed = True
            await self.close(code)

    async def turn_away(self) -> None:
        await self.decline(_("Too many pages are open. Waiting for room…"))
        await self.dismiss(TRY_AGAIN)

    def translate(self, text: Promise | str) -> str:
        with translation.override(self.language):
            return str(text)

    async def _wait_for_turn(self, arrival: Arrival, receive: Any) -> list[Any]:
        """Keeps the page from giving up meanwhile. Returns what it said, such as its greetings."""
        early: list[Any] = []
        await asyncio.sleep(0)  # in which it is called, unless there is a queue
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

    async def _admit(self, arrival: Arrival) -> None:
        scope: Any = self.scope
        self.query = dict(parse_qsl(scope["query_string"].decode("latin-1")))
        language = self.query.get("language", "")
        self.language = language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        self.throttle, self._warned = Throttle(limits.BURST), False
        self.player = await self._identify()
        if limits.admit(visitor := self.player or limits.address_of(scope)):
            self._visitor = visitor
            await self.enter(arrival.at)
        else:
            await self.turn_away()

    async def _identify(self) -> int | None:
        scope: Any = self.scope
        return await in_database(player_id_from, scope["cookies"])

    async def _receive_on_topic(self, frame: str) -> bool:
        """Returns whether the frame named a topic that this socket has."""
        name, _space, text = frame[1:].partition(" ")
        topic = self.topics.get(name) or (self.open_topic(topics[name]) if name in topics else None)
        if topic is None:
            return False
        self.topics[name] = topic
        try:
            if not topic.throttle.allows():
                raise Declined(TOO_FAST)
            await topic.receive(read_request(text, topic.max_characters))
        except Declined as declined:
            if self.throttle.allows():  # or a flood would earn a flood of answers
                await topic.send(declined=self.translate(declined.reason))
        except (DatabaseError, InterfaceError):
            log.exception("A message on the topic %s could not be stored", name)
            await topic.send(declined=self.translate(NOT_SAVED))
        return True

    async def _notify(self, text: str) -> None:
        await self.send(f"@notice {json.dumps({'text': text})}")

    async def _listen(self) -> None:
        while True:
            try:
                await self.hear(News.decode(await channel_layer().receive(self._channel)))
            except Exception:
                log.exception("A socket could not take in its news")
                await asyncio.sleep(1)

    async def _unfollow(self) -> None:
        with suppress(Exception):  # with the layer down there is no group to leave
            for group in self._followed:
                await channel_layer().group_discard(group, self._channel)
        if self._listening:
            self._listening.cancel()
            self._listening = None
