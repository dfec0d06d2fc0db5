"""How soon all four players have a move, and in how many bytes: `python -m benchmarks.move_latency`.

Four sockets play whole matches in Arabic, with the clock on, against a real `baloot` on loopback.
DATABASE_URL and REDIS_URL are honoured.
"""

import asyncio
import json
import random
import statistics
import sys
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass, field

from websockets.asyncio.client import ClientConnection, connect

from engine.rules import HOUSE_OPTIONS, PRESETS
from tests.support.page import Page
from tests.support.server import Server
from tests.support.visitor import seat_four

MATCHES = 6  # of each preset
MATCH_LIMIT = 60  # seconds
MOST_MILLISECONDS = 50
MOST_BYTES = 2000


class Metered(ClientConnection):
    received = 0  # bytes as they cross the network: compressed, with their frames

    def data_received(self, data: bytes) -> None:
        self.received += len(data)
        super().data_received(data)


@dataclass
class Figures:
    delays: list[float] = field(default_factory=list)  # milliseconds from a tap until the last of four has it
    updates: int = 0
    markup_bytes: int = 0
    network_bytes: int = 0


class Player(Page):
    def __init__(self, socket: Metered) -> None:
        super().__init__()
        self.socket = socket

    async def hear(self) -> float:
        """Reads until the game has gone on, and returns when that arrived."""
        before = self.panels and self.position
        while True:
            message = await self.socket.recv()
            arrived = time.perf_counter()
            self.take(message)
            if self.position != before:
                return arrived


async def everyone_hears(players: list[Player]) -> float:
    return max(await asyncio.gather(*(player.hear() for player in players)))


def choose(moves: list[str], rng: random.Random) -> str:
    # People pass more than chance would, and a match of random doubles would be over in a hand or two.
    return rng.choices(moves, [8 if move == "pass" else 1 for move in moves])[0]


async def play_match(players: list[Player], rng: random.Random, figures: Figures) -> None:
    await everyone_hears(players)
    await players[0].socket.send(json.dumps({"do": "start"}))
    await everyone_hears(players)
    for player in players:
        player.messages.clear()
        player.socket.received = 0

    while players[0].phase != "over":
        mover = next((player for player in players if set(player.moves) - {"kawesh"}), None)
        if mover is None:  # the table plays a last card, or deals
            await everyone_hears(players)
            continue
        tap, sent = mover.tap(choose(mover.moves, rng)), time.perf_counter()
        await mover.socket.send(tap)
        figures.delays.append(1000 * (await everyone_hears(players) - sent))

    for player in players:
        figures.updates += len(player.messages)
        figures.markup_bytes += len("".join(player.messages).encode())
        figures.network_bytes += player.socket.received


async def measure(server: Server) -> Figures:
    rng, figures = random.Random(152), Figures()
    for rules in list(PRESETS.values()) * MATCHES:
        options = {rules.preset: [option for option in HOUSE_OPTIONS if getattr(rules, option)]}
        visitors, table = seat_four([server] * 4, preset=rules.preset, **options)
        async with asyncio.timeout(MATCH_LIMIT), AsyncExitStack() as closing:
            sockets = (connect(**v.socket_options(table), create_connection=Metered) for v in visitors)
            await play_match([Player(await closing.enter_async_context(s)) for s in sockets], rng, figures)
    return figures


def main() -> int:
    with Server(BALOOT_PACE=0) as server:
        figures = asyncio.run(measure(server))
    delays, updates = figures.delays, figures.updates
    p99, size = statistics.quantiles(delays, n=100)[-1], figures.network_bytes / updates
    print(
        f"{len(delays):,} moves reached all four sockets: median {statistics.median(delays):.1f} ms,"
        f" p99 {p99:.1f} ms (target: under {MOST_MILLISECONDS} ms), slowest {max(delays):.1f} ms"
    )
    print(
        f"{updates:,} updates in Arabic: {size:,.0f} bytes a seat on the network (target: under"
        f" {MOST_BYTES:,}), {figures.markup_bytes / updates:,.0f} before compression"
    )
    return 0 if p99 < MOST_MILLISECONDS and size < MOST_BYTES else 1


if __name__ == "__main__":
    sys.exit(main())
