"""Clients that do on a socket what the page does: greet, keep a heartbeat, and tap what is offered."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from random import Random

from websockets.asyncio.client import ClientConnection, connect

from tests.support.page import Page

from .meter import Tally

EVERY = 2.0  # seconds between a table's moves
QUIET = 2.0  # after which a page pings
SEATING = 150  # seconds for all to sit down; a server that needs more is past its capacity
GREETINGS = ("@chat {}", "@fair {}", "@hint {}", '@voice {"do": "watch"}')


class Party:
    """The people at one table. As it stands it taps blindly, which is all that the echo needs."""

    greetings: tuple[str, ...] = ()

    def __init__(self, port: int, path: str, cookies: list[str], tally: Tally) -> None:
        self.address, self.cookies, self.tally = f"127.0.0.1:{port}", cookies, tally
        self.path, self.rng = path, Random(path)
        self.sockets: list[ClientConnection] = []
        self._heard_at = [0.0] * len(cookies)
        self._behind: set[int] = set()  # who has not yet seen the last tap
        self._tapped_at = 0.0

    async def open(self) -> None:
        for cookie in self.cookies:
            socket = await connect(
                f"ws://{self.address}{self.path}",
                origin=f"http://{self.address}",
                additional_headers={"Cookie": cookie},
                proxy=None,
                ping_interval=None,
                open_timeout=60,
                max_queue=None,
            )
            self.sockets.append(socket)
            for greeting in self.greetings:
                await socket.send(greeting)

    async def play(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            for who in range(len(self.sockets)):
                tasks.create_task(self._listen(who))
                tasks.create_task(self._beat(who))
            await asyncio.sleep(self.rng.uniform(0, EVERY))
            while True:
                if not self._behind:
                    await self.take_turn()
                await asyncio.sleep(self.rng.uniform(0.5, 1.5) * EVERY)

    async def take_turn(self) -> None:
        await self.tap(self.rng.randrange(4), json.dumps({"move": "AS", "seen": "1000-100"}))

    def moves_shown(self, who: int, message: str) -> int:
        return 1

    async def tap(self, who: int, message: str) -> None:
        self._behind, self._tapped_at = set(range(len(self.sockets))), time.perf_counter()
        await self.sockets[who].send(message)

    async def _listen(self, who: int) -> None:
        async for message in self.sockets[who]:
            self._heard_at[who] = now = time.perf_counter()
            if message == "pong" or message[0] == "@" or not (moves := self.moves_shown(who, message)):
                continue
            self.tally.moves += moves if who == 0 else 0
            if self._behind == {who}:
                self.tally.delays.append(now - self._tapped_at)
            self._behind.discard(who)
        self.tally.troubles += 1

    async def _beat(self, who: int) -> None:
        while True:
            if (wait := self._heard_at[who] + QUIET - time.perf_counter()) <= 0:
                await self.sockets[who].send("ping")
            await asyncio.sleep(wait if wait > 0 else QUIET)


class Players(Party):
    """They play real matches, and ask for the next hand and the next match as people do."""

    greetings = GREETINGS

    async def open(self) -> None:
        self.pages = [Page() for _ in self.cookies]
        await super().open()

    async def take_turn(self) -> None:
        if not all(page.panels for page in self.pages):
            return
        if wish := {"sheet": "vote:next", "over": "vote:rematch"}.get(self.pages[0].phase):
            for socket in self.sockets:
                await socket.send(json.dumps({"do": wish}))
        for who, page in enumerate(self.pages):
            if moves := page.moves:
                # People pass more than chance would.
                [move] = self.rng.choices(moves, [8 if move == "pass" else 1 for move in moves])
                await self.tap(who, page.tap(move))
                return

    def moves_shown(self, who: int, message: str) -> int:
        page = self.pages[who]
        before = page.position if page.panels else None
        page.take(message)
        page.messages.clear()
        if page.panels.pop("notice", None):
            self.tally.troubles += 1
            self._behind.clear()
        return max(0, page.position[2] - before[2]) if before else 0


@asynccontextmanager
async def playing(parties: Iterable[Party]) -> AsyncIterator[Callable[[Party], Awaitable[None]]]:
    """Every party opens its sockets, one after another, and plays until the block ends. More may join."""
    tasks, sockets = [], []

    async def seat(party: Party) -> None:
        await party.open()
        sockets.extend(party.sockets)
        tasks.append(asyncio.create_task(party.play()))

    try:
        async with asyncio.timeout(SEATING):
            for party in parties:
                await seat(party)
        yield seat
        for task in tasks:
            if task.done():
                task.result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        for socket in sockets:
            socket.transport.abort()
