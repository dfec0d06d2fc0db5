"""The two servers that the site is measured beside."""

import asyncio
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.server import Server
from tests.support.services import free_port

from .crowd import EVERY, Party, playing
from .meter import Reading, Tally, read

WARM_UP = 5  # seconds


async def echo(tables: int, seconds: float) -> Reading:
    tally = Tally()
    with Server([sys.executable, "-m", "benchmarks.load.echo"]) as server:
        async with playing(Party(server.port, f"/{n}", [""] * 4, tally) for n in range(tables)):
            await asyncio.sleep(WARM_UP)
            return await read(server.process.pid, tally, seconds)


async def peer(tables: int, seconds: float) -> Reading:
    """boardgame.io, which npm installs in a throwaway folder."""
    tally, seated = Tally(), asyncio.Event()

    async def count(lines: asyncio.StreamReader) -> None:
        async for line in lines:
            if line.strip() == b"seated":
                seated.set()
            else:
                tally.moves += 1
                tally.delays.append(float(line))

    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(Path(__file__).with_name("peer"), folder, dirs_exist_ok=True)
        subprocess.run(["npm", "install", "--silent", "--ignore-scripts"], cwd=folder, check=True)
        server = Server(["node", "server.js"], cwd=folder, NODE_ENV="production")
        server.port = free_port()
        with server:
            command = ["node", "crowd.js", *map(str, (server.port, tables, EVERY))]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            crowd = await asyncio.create_subprocess_exec(*command, cwd=folder, **pipes)
            counting = asyncio.create_task(count(crowd.stdout))
            try:
                await asyncio.wait_for(seated.wait(), 300)
                await asyncio.sleep(WARM_UP)
                return await read(server.process.pid, tally, seconds)
            finally:
                crowd.kill()
                await asyncio.gather(counting, crowd.wait())
