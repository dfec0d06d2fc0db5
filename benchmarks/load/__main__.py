"""One process under load: `python -m benchmarks.load [PART ...] [--postgres]`. See docs/figures.md.

Everything runs on loopback, on a throwaway database, and stops by itself. It needs Linux, and npm for `cpu`.
"""

import argparse
import asyncio
import gc
import os
import re
from contextlib import ExitStack
from urllib.request import ProxyHandler, Request, build_opener

import django
from django.core.management import call_command

from tests.support.services import Postgres, Redis
from tests.support.visitor import Visitor

from . import rivals
from .idle import idle_pages
from .meter import Reading, cpu_share, read

SECONDS = 60
IDLE_PAGES = 5000
ARRIVALS = 0.3  # seconds between new tables, in a rush
TOKEN = "only-for-this-benchmark"


async def measure(label: str, tables: list, module: str = "baloot_site") -> Reading:
    async with site.under_load(tables, module=module) as load:
        reading = await read(load.pid, load.tally, SECONDS)
    sockets = sum(len(cookies) for _, cookies in tables)
    print(f"{label:>24}: {reading}, {1000 * (reading.memory - load.empty) / sockets:.0f} kB a socket")
    return reading


def cpu(count: int) -> None:
    """The site beside the ceiling and the peer, each with the same tables at the same pace."""
    ours = asyncio.run(measure(f"{count} tables", site.store_tables(count)))
    for rival in (rivals.echo, rivals.peer):
        theirs = asyncio.run(rival(count, SECONDS / 2))
        print(f"{rival.__name__:>24}: {theirs}; the site costs {ours.cost / theirs.cost:.1f} times this")


def tables(count: int) -> None:
    asyncio.run(measure(f"{count} tables", site.store_tables(count)))


def durable(count: int) -> None:
    """What waiting for the disk costs. The sides take turns, since the machine's speed drifts."""
    for label, module in 2 * [("unsynced", "benchmarks.load.unsynced"), ("synced", "baloot_site")]:
        asyncio.run(measure(f"{count} tables, {label}", site.store_tables(count), module))


def restart(count: int) -> None:
    upsets.restart(count)


def greed(count: int) -> None:
    upsets.greed(count)


def growth(count: int) -> None:
    asyncio.run(measure(f"{count // 10} tables", site.store_tables(count // 10)))
    for label, start in (("first hands", site.early), ("last hands", site.late)):
        asyncio.run(measure(f"{count // 2} tables, {label}", site.store_tables(count // 2, start=start)))


def bots(count: int) -> None:
    async def run(tables: list) -> None:
        async with site.under_load(tables, BALOOT_METRICS_TOKEN=TOKEN) as load:
            before = thoughts(load.server.url)
            reading = await read(load.pid, load.tally, SECONDS)
            moves, seconds = (now - was for now, was in zip(thoughts(load.server.url), before, strict=True))
        label = f"{len(tables)} tables with bots"
        print(f"{label:>24}: {reading}; {1000 * seconds / moves:.1f} ms an unforced bot move")

    def thoughts(url: str) -> list[float]:
        request = Request(f"{url}/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
        with build_opener(ProxyHandler({})).open(request) as answer:
            return list(map(float, re.findall(r"bot_seconds_(?:count|sum) (.*)", answer.read().decode())))

    asyncio.run(run(site.store_tables(count // 5, people=1)))


def rush(count: int) -> None:
    """People keep coming, and each asks for a table first. Up to twice `count` sit down."""

    async def run(tables: list) -> None:
        async with site.under_load(tables[: count // 2]) as load:
            waiting, refused = tables[count // 2 :], 0
            for minute in range(1, 5):
                reading = asyncio.create_task(read(load.pid, load.tally, 60))
                while not reading.done():
                    if (await asyncio.to_thread(Visitor(load.server).post, "/play/")).status == 503:
                        refused += 1
                    elif waiting:
                        await load.seat(waiting.pop())
                    await asyncio.sleep(ARRIVALS)
                label = f"{len(tables) - len(waiting)} tables, minute {minute}"
                print(f"{label:>24}: {reading.result()}; {refused} turned away")

    asyncio.run(run(site.store_tables(2 * count)))


def soak(count: int) -> None:
    async def run(tables: list) -> None:
        async with site.under_load(tables) as load:
            for minute in range(1, 11):
                print(f"{f'minute {minute}':>24}: {await read(load.pid, load.tally, 60)}")

    asyncio.run(run(site.store_tables(count)))


def idle(count: int) -> None:
    """Idle pages alone, tables alone, and the two together."""

    async def run(tables: list, cookies: list[str]) -> None:
        async with site.under_load([]) as load:
            empty = await cpu_share(load.pid, SECONDS / 4)
            async with idle_pages(load.server.port, cookies):
                a_page = (await cpu_share(load.pid, SECONDS) - empty) / len(cookies)
        async with site.under_load(tables) as load:
            alone, share = await asyncio.gather(
                read(load.pid, load.tally, SECONDS), cpu_share(load.pid, SECONDS)
            )
            print(f"{f'{count} tables':>24}: {alone}")
            async with idle_pages(load.server.port, cookies):
                print(f"{f'and {len(cookies)} idle pages':>24}: {await read(load.pid, load.tally, SECONDS)}")
        a_seat = (share - empty) / (4 * count)
        print(f"CPU a second: {1e6 * a_page:.0f} µs an idle page, {1e6 * a_seat:.0f} µs a table's socket")

    asyncio.run(run(site.store_tables(count), site.store_players(IDLE_PAGES)))


PARTS = {
    part.__name__: part for part in (cpu, tables, idle, durable, restart, greed, growth, bots, rush, soak)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; default: all")
    parser.add_argument("--postgres", action="store_true", help="on a PostgreSQL and a Redis of its own")
    parser.add_argument("--tables", type=int, help="default: 500, or 300 with --postgres")
    parser.add_argument("--seconds", type=int, default=SECONDS, help="of a reading (default: %(default)s)")
    options = parser.parse_args()
    SECONDS = options.seconds
    with ExitStack() as closing:
        os.environ.update(DATABASE_URL="", REDIS_URL="", DJANGO_SETTINGS_MODULE="tests.settings")
        if options.postgres:
            os.environ["DATABASE_URL"] = closing.enter_context(Postgres()).url
            os.environ["REDIS_URL"] = closing.enter_context(Redis()).url
        django.setup()
        from . import site, upsets

        call_command("migrate", verbosity=0)
        for name in options.parts or [name for name in PARTS if name != "tables"]:
            gc.collect()
            gc.disable()  # or the crowd's own pauses would count against the server
            PARTS[name](options.tables or (300 if options.postgres else 500))
