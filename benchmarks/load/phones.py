"""Players whose sockets time out and try again, exactly as static/js/table/connection.js does."""

import asyncio
import time
from contextlib import suppress

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from tests.support.page import Page

from .crowd import QUIET, Players

ATTEMPTS = (3, 5, 3, 10)  # seconds for each try at connecting, in turn
PATIENCE = 4.5  # for the answer to a ping


class Phones(Players):
    moved_at = 0.0  # when everyone here last saw a tap of theirs

    async def open(self) -> None:
        self.pages = [Page() for _ in self.cookies]
        self.sockets = [await self.connect(cookie) for cookie in self.cookies]

    async def take_turn(self) -> None:
        with suppress(ConnectionClosed):
            await super().take_turn()

    def all_saw_the_tap(self, now: float) -> None:
        super().all_saw_the_tap(now)
        self.moved_at = time.monotonic()

    async def keep_up(self, who: int) -> None:
        stalls = refusals = 0
        socket: ClientConnection | None = self.sockets[who]
        while True:
            try:
                async with asyncio.timeout(ATTEMPTS[stalls % len(ATTEMPTS)]):
                    stalls += 1
                    socket = self.sockets[who] = socket or await self.connect(self.cookies[who])
                    self.hear(who, await socket.recv())
                stalls = refusals = 0
                for greeting in self.greetings:
                    await socket.send(greeting)
                while True:
                    self.hear(who, await _next_message(socket))
            except TimeoutError:
                self.tally.timeouts += 1
                pause = 0.0
            except (OSError, ConnectionClosed, InvalidHandshake):
                pause = min(0.2 * refusals, 1) + self.rng.uniform(0, 0.3)
                stalls, refusals = 0, refusals + 1
            if socket:
                socket.transport.abort()
            socket, self.pages[who] = None, Page()
            self.behind.clear()
            await asyncio.sleep(pause)


async def _next_message(socket: ClientConnection) -> str:
    with suppress(TimeoutError):
        async with asyncio.timeout(QUIET):
            return await socket.recv(decode=True)
    await socket.send("ping")
    async with asyncio.timeout(PATIENCE):
        return await socket.recv(decode=True)
