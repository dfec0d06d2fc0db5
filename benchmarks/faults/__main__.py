"""No move is ever lost: `python -m benchmarks.faults [--matches 200] [--seed 1]`.

Rated matches are played on two processes, PostgreSQL and Redis, all on loopback, while each of the four is
killed and started again, and clients are dropped and stalled. The seed fixes the faults and their order,
though not the deals or the timing.
"""

import argparse
import asyncio
import os
import sys
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial
from random import Random

import django

from tests.support.server import Server
from tests.support.services import Postgres, Redis

from .phones import Ledger, Phone

AT_ONCE = 20  # tables
TAPS_A_MATCH = 150  # fewer than nearly any match takes
MATCHES_A_ROUND = 20  # in each round every fault happens once

Table = tuple[str, list[str]]


async def crash(victim: Server | Postgres | Redis, rng: Random) -> None:
    await asyncio.to_thread(victim.kill)
    await asyncio.sleep(rng.uniform(0, 2))
    await asyncio.to_thread(victim.start)


async def drop(ledger: Ledger, rng: Random) -> None:
    for phone in ledger.phones:
        if phone.socket and rng.random() < 0.5:
            phone.socket.transport.abort()


async def stall(ledger: Ledger, rng: Random) -> None:
    """Some for a moment, and some for so long that they give the socket up."""
    for phone in ledger.phones:
        if phone.socket and not phone.socket.transport.is_closing() and rng.random() < 0.3:
            phone.socket.transport.pause_reading()
            asyncio.get_running_loop().call_later(rng.uniform(0.5, 9), phone.socket.transport.resume_reading)


async def play(tables: list[Table], ledger: Ledger, faults: list[Callable[[], Awaitable[None]]]) -> None:
    waiting, taps_between = enumerate(tables), TAPS_A_MATCH * len(tables) // len(faults)

    async def host() -> None:
        for number, (path, cookies) in waiting:
            phones = [Phone(ledger, number, path, cookie, seat) for seat, cookie in enumerate(cookies)]
            await asyncio.gather(*(phone.play() for phone in phones))

    ledger.allowed = taps_between
    hosts = asyncio.gather(*(host() for _ in range(AT_ONCE)))
    for fault in faults:
        while len(ledger.acknowledged) < ledger.allowed - taps_between // 2 and not hosts.done():
            await asyncio.sleep(0.01)
        await fault()
        ledger.allowed += taps_between
    ledger.allowed = sys.maxsize
    await hosts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng = Random(options.seed)

    with ExitStack() as closing:
        postgres, redis = closing.enter_context(Postgres()), closing.enter_context(Redis())
        os.environ.update(
            DATABASE_URL=postgres.url, REDIS_URL=redis.url, DJANGO_SETTINGS_MODULE="tests.settings"
        )
        django.setup()
        from django.db import connection

        from .audit import faults_in, rated_table

        servers = [closing.enter_context(Server()) for _ in range(2)]
        tables = [rated_table(number) for number in range(options.matches)]
        connection.close()
        connection.close_pool()

        ledger = Ledger([server.port for server in servers])
        victims = {"process 1": servers[0], "process 2": servers[1], "PostgreSQL": postgres, "Redis": redis}
        kinds = {f"kills of {name}": partial(crash, victim, rng) for name, victim in victims.items()}
        kinds |= {
            "waves of drops": partial(drop, ledger, rng),
            "waves of stalls": partial(stall, ledger, rng),
        }
        rounds = range(-(-options.matches // MATCHES_A_ROUND))
        order = [kind for _ in rounds for kind in rng.sample(sorted(kinds), len(kinds))]
        try:
            run = play(tables, ledger, [kinds[kind] for kind in order])
            asyncio.run(asyncio.wait_for(run, 300 + 15 * options.matches))
        except TimeoutError:
            print(*(server.log[-3000:] for server in servers), sep="\n")
        found = [
            *faults_in(ledger),
            *(f"seat {one.seat} at {one.path} was left behind" for one in ledger.phones),
        ]
        connection.close()
        connection.close_pool()

    print(", ".join(f"{times} {kind}" for kind, times in sorted(Counter(order).items())))
    print(
        f"{options.matches} matches, {len(ledger.acknowledged):,} moves acknowledged,"
        f" {ledger.reconnections:,} tries at reconnecting, {ledger.refusals:,} refusals"
    )
    print(*found or ["Nothing was lost or doubled, and nobody was left behind."], sep="\n")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
