"""No move is ever lost: `python -m benchmarks.faults [--matches 200] [--seed 1]`.

Quick matches, free play, the daily deal and whole cups are played on two processes, PostgreSQL and Redis, all
on loopback, while each of the four is killed and started again, and clients are dropped and stalled. The seed
fixes what is played, and the faults and their order, though not the deals or the timing.
"""

import argparse
import asyncio
import os
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from random import Random

import django

from engine.bots import load_core
from tests.support.server import Server
from tests.support.services import Postgres, Redis

from .ledger import STUCK, Progress
from .phones import Network, Stuck
from .upsets import Upset, exceptions_of, upsets

AT_ONCE = 20  # occasions, of which a cup has several tables
MATCHES_A_ROUND = 20  # in each round every fault happens once
LEAD = 2  # the faults that play may run ahead of, while one of them is being repaired
REPORT_EVERY = 30  # seconds


async def host(waiting: Iterator[Callable[[], Awaitable[object]]], network: Network) -> None:
    for occasion in waiting:
        try:
            await occasion()
        except Stuck as stuck:
            network.ledger.found.append(str(stuck))
            print(f"Stuck: {stuck}", flush=True)


async def upset(
    order: list[tuple[str, Upset]], matches: int, progress: Progress, caused: Counter[str]
) -> None:
    """Spreads the faults over the whole run. Each waits for play to go on after the last."""
    step = matches / (len(order) + LEAD + 1)
    for number, (name, fault) in enumerate(order, 1):
        progress.allowed = (number + LEAD) * step
        due = min(progress.allowed, max(number * step, progress.played + step / 4))
        while progress.played < due:
            await asyncio.sleep(0.02)
        caused[name] += 1
        await fault()
    progress.allowed = sys.maxsize


async def play(
    occasions: list, order: list[tuple[str, Upset]], matches: int, network: Network
) -> Counter[str]:
    """Returns the faults that were caused."""
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(100))  # no kill waits behind a request
    waiting, progress, caused, began = iter(occasions), network.progress, Counter(), time.monotonic()
    progress.changed_at = began
    hosts = asyncio.gather(*(host(waiting, network) for _ in range(AT_ONCE)))
    run = asyncio.gather(hosts, upset(order, matches, progress, caused))
    while (await asyncio.wait([run], timeout=REPORT_EVERY))[1]:
        print(
            f"{time.monotonic() - began:5.0f} s: {progress.finished} of {matches} matches,"
            f" {len(network.ledger.acknowledged):,} moves, {caused.total()} of {len(order)} faults",
            flush=True,
        )
        if time.monotonic() > progress.changed_at + STUCK:
            network.ledger.found.append("the run came to a stop")
            print(*(server.log[-3000:] for server in network.servers), sep="\n")
            return caused
    await run
    return caused


def listed(counts: Counter[str]) -> str:
    return ", ".join(f"{times:,} {name}" for name, times in sorted(counts.items())) or "none"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200, help="at least; it always plays every kind")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng, logged, played, began = Random(options.seed), Counter(), Counter(), time.monotonic()

    with ExitStack() as closing:
        postgres, redis = closing.enter_context(Postgres()), closing.enter_context(Redis())
        os.environ.update(
            DATABASE_URL=postgres.url, REDIS_URL=redis.url, DJANGO_SETTINGS_MODULE="tests.settings"
        )
        django.setup()
        from django.db import connection

        from .audit import faults_in
        from .occasions import plan

        load_core()  # a process that is killed every few seconds would never finish compiling the experts
        # With no bytecode kept, most of each restart goes on compiling Django.
        network = Network([closing.enter_context(Server(PYTHONDONTWRITEBYTECODE="")) for _ in range(2)])
        occasions, matches = plan(network, options.matches, rng)
        connection.close()
        connection.close_pool()

        kinds = list(upsets(network, postgres, redis, logged, rng).items())
        rounds = range(-(-options.matches // MATCHES_A_ROUND))
        order = [kind for _ in rounds for kind in rng.sample(kinds, len(kinds))]
        print(f"{time.monotonic() - began:5.0f} s to set up", flush=True)
        caused = asyncio.run(play(occasions, order, matches, network))
        logged.update(name for server in network.servers for name in exceptions_of(server))
        print(f"{time.monotonic() - began:5.0f} s so far. Auditing", flush=True)
        found = [*network.ledger.found, *faults_in(network.ledger, played)]
        connection.close()
        connection.close_pool()

    ledger = network.ledger
    print(f"Played: {listed(played)}. Whole cups: {len(ledger.cups)}")
    print(f"Faults: {listed(caused)}")
    print(f"Clients: {len(ledger.acknowledged):,} moves acknowledged, {listed(ledger.counts)}")
    for exception, times in logged.most_common():
        print(f"Logged {times} times: {exception}")
    print(f"The longest that a table stood still: {ledger.longest_wait:.0f} s")
    print(f"It took {time.monotonic() - began:.0f} s, and {sum(os.times()[:4]):.0f} s of CPU")
    print(*found or ["Nothing was lost, doubled or given away, and nobody was left behind."], sep="\n")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
