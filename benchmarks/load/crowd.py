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
GREETINGS = ("@chat {}", "@fair {}", "@hint {}", '@here {"ask": true}', '@voice {"do": "watch"}')


class Party:
    """The people at one table. As it stands it taps blindly, which is all that the echo needs."""

    greetings: tuple[str, ...] = ()

    def __init__(self, port: int, path: str, cookies: list[str], tally: Tally) -> None:
        self.address, self.cookies, self.tally = f"127.0.0.1:{port}", cookies, tally
        self.path, self.rng = path, Random(path)
        self.sockets: list[ClientConnection] = []
        self._heard_at = [0.0] * len(cookies)
        self.behind: set[int] = set()  # who has not yet seen the last tap
        self._tapped_at = 0.0

    async def connect(self, cookie: str) -> ClientConnection:
        return await connect(
            f"ws://{self.address}{self.path}",
            origin=f"http://{self.address}",
            additional_headers={"Cookie": cookie},
            proxy=None,
            ping_interval=None,
            open_timeout=60,
            max_queue=None,
        )

    async def open(self) -> None:
        for cookie in self.cookies:
            self.sockets.append(socket := await self.connect(cookie))
            for greeting in self.greetings:
                await socket.send(greeting)

    async def play(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            for who in range(len(self.sockets)):
                tasks.create_task(self.keep_up(who))
            await asyncio.sleep(self.rng.uniform(0, EVERY))
            while True:
                if not self.behind:
                    await self.take_turn()
                await asyncio.sleep(self.rng.uniform(0.5, 1.5) * EVERY)

    async def sit_down(self) -> None:
        pass

    async def take_turn(self) -> None:
        await self.tap(self.rng.randrange(4), json.dumps({"move": "AS", "seen": "1000-100"}))

    def moves_shown(self, who: int, message: str) -> int:
        return 1

    async def tap(self, who: int, message: str) -> None:
        self.behind, self._tapped_at = set(range(len(self.sockets))), time.perf_counter()
        await self.sockets[who].send(message)

    def hear(self, who: int, message: str) -> None:
        self._heard_at[who] = now = time.perf_counter()
        if message == "pong" or message[0] == "@" or not (moves := self.moves_shown(who, message)):
            return
        self.tally.moves += moves if who == 0 else 0
        if self.behind == {who}:
            self.all_saw_the_tap(now)
        self.behind.discard(who)

    def all_saw_the_tap(self, now: float) -> None:
        self.tally.delays.append(now - self._tapped_at)

    async def keep_up(self, who: int) -> None:
        await asyncio.gather(self._listen(who), self._beat(who), self._say_here(who))

    async def _say_here(self, who: int) -> None:
        while self.greetings:
            await asyncio.sleep(5)
            await self.sockets[who].send("@here {}")

    async def _listen(self, who: int) -> None:
        async for message in self.sockets[who]:
            self.hear(who, message)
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

    async def sit_down(self) -> None:
        while not all(page.panels for page in self.pages):
            await asyncio.sleep(0.005)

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
            self.behind.clear()
        return max(0, page.position[2] - before[2]) if before else 0


@asynccontextmanager
async def playing(parties: Iterable[Party]) -> AsyncIterator[Callable[[Party], Awaitable[None]]]:
    """Every party opens its sockets, one after another, and plays until the block ends. More may join."""
    tasks, seated = [], []

    async def seat(party: Party) -> None:
        await party.open()
        seated.append(party)
        tasks.append(asyncio.create_task(party.play()))
        await party.sit_down()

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
        for party in seated:
            for socket in party.sockets:
                socket.transport.abort()
