"""The two other servers that the site is measured beside, each with its crowd."""

import asyncio
import shutil
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from tests.support.services import free_port

from .crowd import Crowd
from .party import EVERY, Party
from .phone import Phone
from .site import HERE, Watched, kept


class EchoPage(Phone):
    def __init__(self, party: Party) -> None:
        super().__init__(party.crowd, party.path, "")
        self.party = party

    @property
    def is_live(self) -> bool:
        return self.is_greeted

    def take(self, message: bytes) -> None:
        self.party.excuse(self)


class EchoParty(Party):
    def phone_for(self, cookie: str) -> Phone:
        return EchoPage(self)

    def take_turn(self) -> None:
        self.tally.moves += 1
        self.tap(self.rng.choice(self.phones), '{"move":"AS","seen":"1000-100"}')


@asynccontextmanager
async def echo(tables: int) -> AsyncIterator[tuple[Watched, Crowd]]:
    with Watched([sys.executable, "-m", "benchmarks.load.echo"]) as server:
        async with Crowd(server.port, calm=True) as crowd:
            await crowd.seat([{"path": f"/{n}", "cookies": [""] * 4} for n in range(tables)], EchoParty)
            yield server, crowd


class PeerCrowd(Crowd):
    """boardgame.io's own clients, in a process of their own."""

    process: asyncio.subprocess.Process

    def play_for(self, seconds: float) -> None:
        self.process.stdin.write(f"{seconds}\n".encode())

    async def count(self, seated: asyncio.Event) -> None:
        async for line in self.process.stdout:
            if line.strip() == b"seated":
                seated.set()
            else:
                self.tally.moves += 1
                self.tally.delays.append(float(line))


@asynccontextmanager
async def peer(tables: int) -> AsyncIterator[tuple[Watched, Crowd]]:
    """boardgame.io, which npm installs once."""
    folder = shutil.copytree(HERE / "peer", kept("peer"), dirs_exist_ok=True)
    subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--no-audit"], cwd=folder, check=True)
    server = Watched(["node", "server.js"], cwd=folder, NODE_ENV="production")
    server.port = free_port()
    with server:
        async with PeerCrowd(server.port) as crowd:
            command = ["node", "crowd.js", *map(str, (server.port, tables, EVERY))]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            crowd.process = await asyncio.create_subprocess_exec(*command, cwd=folder, **pipes)
            try:
                crowd.begin(crowd.count(seated := asyncio.Event()))
                await asyncio.wait_for(seated.wait(), 300)
                yield server, crowd
            finally:
                crowd.process.kill()
                await crowd.process.wait()
