"""daphne's server, with our own connections, and a stop that lets another process take over."""

import asyncio
import logging
import signal
import socket
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from weakref import WeakSet

from daphne.server import Server, twisted_loop
from django.conf import settings
from twisted.internet.defer import Deferred
from twisted.internet.error import ReactorNotRunning
from websockets.frames import CloseCode

from ..successors import anyone_serves, keep_saying_serving
from .requests import Request
from .websocket import WebSocket

log = logging.getLogger(__name__)

CHECK_EVERY = 2.0  # seconds in which every connection is looked at once
CHECKS_AT_ONCE = 100
BETWEEN_TABLES = 0.25  # seconds, at a stop, so that the process that takes them over keeps up
LAST_REQUESTS = 5  # seconds for which a stop waits for pages


class Site(Server):  # type: ignore[misc]
    def __init__(self, application: Any, endpoints: list[str]) -> None:
        super().__init__(application, endpoints)
        self.on_listening: Callable[[str, int], None] = lambda host, port: None
        self.requests: set[asyncio.Task[None]] = set()  # that are being answered
        self._hands_over = bool(settings.REDIS_URL)  # without it, there is no other process
        self._channels: WeakSet[Any] = WeakSet()  # HTTP connections
        self._opening: set[asyncio.Task[None]] = set()
        self._saying: asyncio.Task[None] | None = None

    def run(self) -> None:
        signal.signal(signal.SIGINT, self._interrupt)
        super().run()

    def listen_success(self, listener: Any) -> None:
        super().listen_success(listener)
        self._listener, build_channel = listener, self.http_factory.buildProtocol

        def build_with_our_requests(address: object) -> object:
            self._channels.add(channel := build_channel(address))
            channel.requestFactory = Request
            return channel

        self.http_factory.buildProtocol = build_with_our_requests
        if self._hands_over:
            self._saying = twisted_loop.create_task(keep_saying_serving())
        self.on_listening(*self.listening_addresses[-1])

    def upgrade(self, connection: socket.socket, head: bytes) -> None:
        """Takes a connection whose request, `head`, asks for a WebSocket."""

        async def connect() -> None:
            with suppress(OSError):  # it has gone already
                await twisted_loop.connect_accepted_socket(lambda: WebSocket(self, head), connection)

        self._opening.add(task := twisted_loop.create_task(connect()))
        task.add_done_callback(self._opening.discard)

    def create_application(self, protocol: Request | WebSocket, scope: dict[str, Any]) -> Any:
        queue = super().create_application(protocol, scope)
        if isinstance(protocol, Request):
            self.requests.add(task := self.connections[protocol]["application_instance"])
            task.add_done_callback(self.requests.discard)
        return queue

    def timeout_checker(self) -> None:
        """daphne pings every quiet socket in one go, which at thousands holds every table up."""
        connections = list(self.connections)
        for start in range(0, len(connections), CHECKS_AT_ONCE):
            batch = connections[start : start + CHECKS_AT_ONCE]
            twisted_loop.call_later(CHECK_EVERY * start / len(connections), self._check, batch)
        twisted_loop.call_later(CHECK_EVERY, self.timeout_checker)

    def stop(self) -> None:
        with suppress(ReactorNotRunning):  # it is stopping already
            super().stop()

    def kill_all_applications(self) -> Deferred[None]:
        return Deferred.fromFuture(twisted_loop.create_task(self.wind_down()))

    async def wind_down(self) -> None:
        if self._saying:
            self._saying.cancel()
        if self._hands_over and self.listening_addresses:
            try:
                await self._hand_over()
            except Exception:  # daphne would say nothing
                log.exception("The tables could not be handed over")
        running = [task for each in self.connections.values() if (task := each.get("application_instance"))]
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)

    async def _hand_over(self) -> None:
        self._listener.stopListening()
        await asyncio.sleep(0.2)  # for those just accepted to say what they want
        self._close_idle_channels()
        tables = defaultdict(list)
        for number, each in enumerate(self.connections):
            if isinstance(each, WebSocket):
                tables[each.path if each.path != "/socket/" else number // 20].append(each)
        for sockets in tables.values():
            for each in sockets:
                each.close(CloseCode.SERVICE_RESTART)
            # With nobody to take them, the sooner this process ends, the sooner the next can start.
            if self._hands_over and await asyncio.to_thread(anyone_serves):
                await asyncio.sleep(BETWEEN_TABLES)
                self._close_idle_channels()
        with suppress(TimeoutError):
            async with asyncio.timeout(LAST_REQUESTS):
                while self.requests:
                    await asyncio.sleep(0.05)
        await asyncio.sleep(0.1)  # for the last answers to go out

    def _interrupt(self, *signalled: object) -> None:
        """Ctrl+C stops it at once."""
        self._hands_over = False
        twisted_loop.call_soon_threadsafe(self.stop)

    def _close_idle_channels(self) -> None:
        """A proxy keeps its connections, and would send more requests down them."""
        for channel in [wrapper._channel for wrapper in self._channels]:
            if not channel.requests:
                channel.transport.loseConnection()

    def _check(self, batch: list[Any]) -> None:
        for protocol in batch:
            if protocol in self.connections:
                protocol.check_timeouts()
