"""A cup of 64 pairs on two processes, with 500 people following. Run as `python -m benchmarks.cup`."""

import asyncio
import json
import os
import re
import time
from contextlib import ExitStack
from itertools import cycle

import django
from websockets.asyncio.client import connect

from tests.support.server import Server
from tests.support.services import Postgres, Redis
from tests.support.visitor import Visitor

from .load.crowd import Crowd
from .load.meter import read
from .load.party import Party
from .load.site import Watched

PAIRS, FOLLOWERS, SECONDS = 64, 500, 60


async def follow(
    server: Server, slug: str, cookie: str, tables: dict[str, list[str]], opened: asyncio.Event
) -> None:
    """As the cup's page does. An entrant notes the table that it is called to, and leaves for it."""
    options = {"origin": server.url, "proxy": None, "ping_interval": None, "open_timeout": 60}
    address = f"ws://127.0.0.1:{server.port}/socket/?language=ar"
    async with connect(address, additional_headers={"Cookie": cookie}, **options) as socket:
        await socket.recv()
        await socket.send(f"@cup {json.dumps({'slug': slug})}")
        while True:
            try:
                frame = await asyncio.wait_for(socket.recv(), 25)
            except TimeoutError:
                await socket.send("ping")
                continue
            opened.set()
            if cookie and (called := re.search(r'href=\\"(/t/\w+/)', str(frame))):
                tables.setdefault(called[1], []).append(cookie)
                return


async def run(servers: list[Watched], slug: str, organiser: str, cookies: list[str]) -> None:
    from games.models import Match

    tables: dict[str, list[str]] = {}
    pages = []
    for number, cookie in enumerate([*cookies, *[""] * FOLLOWERS]):
        pages.append(
            asyncio.create_task(follow(servers[number % 2], slug, cookie, tables, opened := asyncio.Event()))
        )
        await opened.wait()
    (visitor := Visitor(servers[0])).cookies.load(organiser)
    began = time.monotonic()
    await asyncio.to_thread(visitor.post, f"/tournaments/{slug}/organise/", do="start")
    print(f"Drawn, with every table laid: {time.monotonic() - began:.1f} s")
    await asyncio.gather(*pages[: len(cookies)])
    print(f"Every player has been shown the way: {time.monotonic() - began:.1f} s")
    async with Crowd(servers[0].port, calm=True) as crowd, Crowd(servers[1].port, calm=True) as other:
        other.tally, other.parties = crowd.tally, crowd.parties  # they are counted together
        for each, (path, four) in zip(cycle([crowd, other]), tables.items()):
            crowd.parties.append(party := Party(each, path, four))
            party.arrive()
        while await asyncio.to_thread(Match.objects.count) < PAIRS // 2:
            await asyncio.sleep(0.05)
        print(f"All have checked in, and every match has begun: {time.monotonic() - began:.1f} s")
        reading = await read(servers[0], crowd, SECONDS)
    print(f"The next minute, with the CPU and memory of one process: {reading}")
    print(f"Followers lost: {sum(page.done() for page in pages[len(cookies) :])}")
    for page in pages:
        page.cancel()


def main() -> None:
    with ExitStack() as closing:
        services = {"DATABASE_URL": Postgres(), "REDIS_URL": Redis()}
        os.environ.update({name: closing.enter_context(one).url for name, one in services.items()})
        os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings")
        django.setup()
        from django.core.management import call_command

        from tests.games.cups.support import open_cup
        from tests.support.tables import session_key

        call_command("migrate", verbosity=0)
        cup = open_cup(2 * PAIRS)
        people = [cup.organiser, *(one.player for one in cup.entrants.all())]
        organiser, *cookies = (f"sessionid={session_key(player)}" for player in people)
        servers = [closing.enter_context(Watched(BALOOT_PACE=1)) for _ in range(2)]
        time.sleep(15)  # they load the bots
        asyncio.run(run(servers, cup.slug, organiser, cookies))
        print(*(line for server in servers for line in server.errors), sep="\n")


if __name__ == "__main__":
    main()
