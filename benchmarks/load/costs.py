"""CPU beside CPU. The machine's speed drifts, so the sides take short turns, and each round gives a ratio."""

import asyncio
from argparse import Namespace
from collections import defaultdict
from collections.abc import Callable
from contextlib import AsyncExitStack

from . import rivals, site
from .crowd import Crowd
from .meter import read, spread
from .phone import HERE, Phone
from .site import NEW, OLD, Watched

ECHO, PEER = "the echo", "boardgame.io"
REOPENED = 100  # sockets
SPREAD_OVER, SETTLING = 2, 0.5  # seconds

Sides = dict[str, tuple[Watched, Crowd]]
Costs = dict[str, list[float]]  # milliseconds by side, one for each round


async def cpu(options: Namespace) -> None:
    """CPU a move among people, beside the echo, boardgame.io and 20aa4e8, and CPU to open a socket"""
    moves, sockets = defaultdict(list), defaultdict(list)
    async with AsyncExitStack() as closing:
        sides = {}
        for name, rival in ((PEER, rivals.peer), (ECHO, rivals.echo)):
            sides[name] = await closing.enter_async_context(rival(options.tables))
            sides[name][1].play_for(0)
        for release in (OLD, NEW):
            calm = site.evening(options.tables, release, postgres=options.postgres, calm=True, plain=True)
            sides = {release: await closing.enter_async_context(calm)} | sides
        for party in sides[NEW][1].parties:
            for phone in party.phones:
                phone.greetings += (HERE,)  # for the sockets to come, which pay for all that the page says
        for _ in range(options.rounds):
            await take_turns(sides, options.seconds, moves)
            for release in (NEW, OLD):
                closed, opened = await socket_costs(*sides[release])
                sockets["close", release].append(closed)
                sockets["open", release].append(opened)
                print(f"{release:>12}: {closed:.2f} ms CPU to close a socket, and {opened:.2f} to open one")
    for other in (ECHO, PEER, OLD):
        compare(moves, NEW, other)
    compare(moves, OLD, ECHO)
    for (verb, release), costs in sockets.items():
        print(f"To {verb} a socket, {release}: {spread(costs)} ms, or {ratios(costs, moves[release])} moves")


async def workers(options: Namespace) -> None:
    """CPU a move among people with two workers and with one, on PostgreSQL and Redis"""
    moves = defaultdict(list)
    async with AsyncExitStack() as closing:
        sides = {}
        for name, count in (("one worker", 1), ("two workers", 2)):
            calm = site.evening(options.tables, postgres=True, workers=count, calm=True)
            sides[name] = await closing.enter_async_context(calm)
        for _ in range(options.rounds):
            await take_turns(sides, options.seconds, moves)
    compare(moves, "two workers", "one worker")


async def take_turns(sides: Sides, seconds: float, moves: Costs) -> None:
    for _, crowd in sides.values():
        crowd.play_for(0)
    for name, (server, crowd) in sides.items():
        crowd.play_for(seconds)
        reading = await read(server, crowd, seconds)
        moves[name].append(reading.cost)
        print(f"{name:>12}: {reading}")


async def socket_costs(server: Watched, crowd: Crowd) -> tuple[float, float]:
    """Milliseconds to close a socket at a live table, and to open one, above what a still server spends."""
    still = await read(server, crowd, 2)
    parties = crowd.rng.sample(crowd.parties, min(REOPENED, len(crowd.parties)))
    phones = [crowd.rng.choice(party.players) for party in parties]

    async def cost_of(action: Callable[[Phone], None], until: Callable[[], bool]) -> float:
        for number, phone in enumerate(phones):
            asyncio.get_running_loop().call_later(SPREAD_OVER * number / len(phones), action, phone)
        busy = await read(server, crowd, SPREAD_OVER + SETTLING, until)
        return 1000 * (busy.cpu - still.cpu * busy.seconds / still.seconds) / len(phones)

    closing = await cost_of(lambda phone: phone.go_away(), lambda: True)
    return closing, await cost_of(lambda phone: phone.connect(), lambda: crowd.tally.sockets >= len(phones))


def ratios(these: list[float], those: list[float]) -> str:
    return spread([this / that for this, that in zip(these, those, strict=True)])


def compare(moves: Costs, one: str, other: str) -> None:
    times = ratios(moves[one], moves[other])
    print(f"A move, {one}: {spread(moves[one])} ms, or {times} times {other}, at {spread(moves[other])} ms")
