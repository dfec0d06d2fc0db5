"""The faults that the run causes."""

import asyncio
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from random import Random

from tests.support.server import Server
from tests.support.services import Postgres, Redis

from .phones import Network

Upset = Callable[[], Awaitable[None]]


def upsets(
    network: Network, postgres: Postgres, redis: Redis, logged: Counter[str], rng: Random
) -> dict[str, Upset]:
    victims = {f"process {number}": server for number, server in enumerate(network.servers, 1)}
    victims |= {"PostgreSQL": postgres, "Redis": redis}
    kills = {f"kills of {name}": partial(crash, victim, logged, rng) for name, victim in victims.items()}
    return kills | {
        "waves of drops": partial(drop, network, rng),
        "waves of stalls": partial(stall, network, rng),
    }


async def crash(victim: Server | Postgres | Redis, logged: Counter[str], rng: Random) -> None:
    await asyncio.to_thread(victim.kill)
    if isinstance(victim, Server):  # its next start wipes its log
        logged.update(exceptions_of(victim))
    await asyncio.sleep(rng.uniform(0, 2))
    await asyncio.to_thread(victim.start)


def exceptions_of(server: Server) -> Iterator[str]:
    """Those in its log that are more than a lost connection, each with where it was raised."""
    last_of_a_chain = r"^Traceback.*\n((?: .*\n)+)(\S.*)\n(?!\n(?:During handling|The above))"
    for frames, error in re.findall(last_of_a_chain, server.log, re.M):
        if not re.match(r"[\w.]*(Connection\w*Error|OperationalError|AdminShutdown|PoolTimeout)", error):
            places = re.findall(r'File ".*?([^/]+/[^/]+)", line (\d+)', frames)[-3:]
            yield f"{error[:120]} ({' > '.join(map(':'.join, places))})"


async def drop(network: Network, rng: Random) -> None:
    for socket in network.sockets:
        if rng.random() < 0.5:
            socket.transport.abort()


async def stall(network: Network, rng: Random) -> None:
    """Some for a moment, and some for so long that they give the socket up."""
    for socket in network.sockets:
        if not socket.transport.is_closing() and rng.random() < 0.3:
            socket.transport.pause_reading()
            asyncio.get_running_loop().call_later(rng.uniform(0.5, 9), socket.transport.resume_reading)
