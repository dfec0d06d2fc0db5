"""Pages that are open and in sight, with nobody tapping. Their clients have a process of their own."""

import asyncio
import multiprocessing
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from multiprocessing.synchronize import Event
from random import random

from websockets.asyncio.client import connect

BEAT, PING = 5, 5  # seconds between beats, as in presence/main.js, and beats between pings
AT_ONCE = 20


@asynccontextmanager
async def idle_pages(port: int, cookies: list[str]) -> AsyncIterator[None]:
    context = multiprocessing.get_context("spawn")
    process = context.Process(target=_run, args=(port, cookies, all_open := context.Event()), daemon=True)
    process.start()
    try:
        if not await asyncio.to_thread(all_open.wait, 300):
            raise SystemExit("The idle pages did not all open.")
        await asyncio.sleep(2 * BEAT)
        yield
        if not process.is_alive():
            raise SystemExit("An idle page lost its socket.")
    finally:
        process.kill()
        process.join()


def _run(port: int, cookies: list[str], all_open: Event) -> None:
    async def page(cookie: str, opened: asyncio.Event) -> None:
        options = {
            "origin": f"http://127.0.0.1:{port}",
            "proxy": None,
            "ping_interval": None,
            "open_timeout": 60,
        }
        async with connect(
            f"ws://127.0.0.1:{port}/socket/", additional_headers={"Cookie": cookie}, **options
        ) as socket:
            await socket.recv()
            await socket.send('@here {"hidden":false,"ask":true}')
            await socket.recv()
            opened.set()
            await asyncio.sleep(BEAT * random())
            while True:
                await socket.send("@here {}")
                if random() < 1 / PING:
                    await socket.send("ping")
                    await socket.recv()
                await asyncio.sleep(BEAT)

    async def pages() -> None:
        async with asyncio.TaskGroup() as tasks:
            for count, cookie in enumerate(cookies, 1):
                tasks.create_task(page(cookie, opened := asyncio.Event()))
                if count % AT_ONCE == 0:
                    await opened.wait()
            all_open.set()

    asyncio.run(pages())
