"""Clients on bad connections, which come back as the page does, through any of the servers."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from http.client import HTTPException
from random import Random
from typing import TypeVar
from urllib.parse import urlencode

from websockets import WebSocketException
from websockets.asyncio.client import ClientConnection, connect

from tests.support.server import Server
from tests.support.visitor import Response, Visitor

from .ledger import STUCK, Ledger, Progress

QUIET, PATIENCE = 2, 4.5  # seconds of silence before a ping, and after it

T = TypeVar("T")


class Stuck(Exception):
    """The site never did what a phone was waiting for."""


@dataclass
class Network:
    """What all the phones share."""

    servers: list[Server]
    ledger: Ledger = field(default_factory=Ledger)
    progress: Progress = field(default_factory=Progress)
    sockets: list[ClientConnection] = field(default_factory=list)  # the open ones


class Phone:
    def __init__(self, network: Network, player: int, cookie: str) -> None:
        self.network, self.player, self._cookie = network, player, cookie
        self._rng = Random(player)

    async def get(self, path: str) -> Response:
        return await self._until_answered(path, lambda visitor: visitor.get(path), (200, 302))

    async def post(self, page: str, action: str, **form: object) -> str:
        """Sends a form of `page`, and returns where it leads. After a failure it reloads, and sends again."""

        def send(visitor: Visitor) -> Response:
            token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', (shown := visitor.get(page)).text)
            if not (token and shown.status == 200):
                raise HTTPException(shown.status)
            body = urlencode(form | {"csrfmiddlewaretoken": token[1]}, doseq=True)
            return visitor.request("POST", action, body)

        return (await self._until_answered(action, send, (302,))).headers["Location"]

    async def stay_at(self, path: str, use: Callable[[ClientConnection], Awaitable[T]]) -> T:
        """Keeps a page's socket open until `use` returns."""
        began = time.monotonic()
        while time.monotonic() < began + STUCK:
            server = self._rng.choice(self.network.servers)
            with suppress(OSError, WebSocketException):
                socket = await connect(**self._visitor(server).socket_options(path), ping_interval=None)
                self.network.sockets.append(socket)
                try:
                    return await use(socket)
                finally:
                    self.network.sockets.remove(socket)
                    socket.transport.abort()
                    began = time.monotonic()
            self.network.ledger.counts["tries at reconnecting"] += 1
            await asyncio.sleep(self._rng.uniform(0.2, 0.6))
        raise Stuck(f"no socket opened at {path}")

    async def _until_answered(
        self, path: str, ask: Callable[[Visitor], Response], expected: tuple[int, ...]
    ) -> Response:
        began, answer = time.monotonic(), None
        while time.monotonic() < began + STUCK:
            with suppress(OSError, HTTPException):
                answer = await asyncio.to_thread(ask, self._visitor(self._rng.choice(self.network.servers)))
                if answer.status in expected:
                    return answer
            self.network.ledger.counts["requests sent again"] += 1
            await asyncio.sleep(self._rng.uniform(0.5, 1.5))
        raise Stuck(f"{path} was last answered with {answer and answer.status}")

    def _visitor(self, server: Server) -> Visitor:
        (visitor := Visitor(server, "en")).cookies.load(self._cookie)
        return visitor


async def next_message(socket: ClientConnection) -> str:
    """Raises `TimeoutError` if the socket has died in silence."""
    with suppress(TimeoutError):
        async with asyncio.timeout(QUIET):
            return await socket.recv()
    await socket.send("ping")
    async with asyncio.timeout(PATIENCE):
        return await socket.recv()
