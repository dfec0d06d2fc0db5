"""Clients on bad connections, which come back as the page does, through any of the servers."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from websockets import WebSocketException
from websockets.asyncio.client import ClientConnection, connect

from tests.support.page import Page

QUIET, PATIENCE = 2, 4.5  # seconds of silence before a ping, and after it


@dataclass
class Ledger:
    """What the clients have done and been told."""

    ports: list[int]
    allowed: int = 0  # the run holds taps back, so that every fault meets matches in play
    acknowledged: dict[tuple[int, int], tuple[int, str]] = field(default_factory=dict)  # by match and seq
    phones: list["Phone"] = field(default_factory=list)  # those that have not yet seen their result
    reconnections: int = 0
    refusals: int = 0


class Phone:
    def __init__(self, ledger: Ledger, number: int, path: str, cookie: str, seat: int) -> None:
        self.ledger, self.path, self.cookie, self.seat = ledger, path, cookie, seat
        self.socket: ClientConnection | None = None
        self._rng = Random(f"{number}-{seat}")

    async def play(self) -> None:
        """Ends once this seat has been shown the result."""
        self.ledger.phones.append(self)
        while True:
            address = f"127.0.0.1:{self._rng.choice(self.ledger.ports)}"
            options = {"origin": f"http://{address}", "additional_headers": {"Cookie": self.cookie}}
            with suppress(OSError, WebSocketException):
                self.socket = await connect(f"ws://{address}{self.path}", proxy=None, **options)
                try:
                    await self._play_on(self.socket)
                    break
                finally:
                    self.socket.transport.abort()
            self.ledger.reconnections += 1
            await asyncio.sleep(self._rng.uniform(0.2, 0.6))
        self.ledger.phones.remove(self)

    async def _play_on(self, socket: ClientConnection) -> None:
        page, ledger = Page(), self.ledger
        tapped: tuple[int, int, str] | None = None
        while True:
            page.take(await _next_message(socket))
            page.messages.clear()
            if page.panels.pop("notice", None):
                ledger.refusals += 1
                tapped = None
                await asyncio.sleep(0.3)
            if "status" not in page.panels:
                continue
            match, _hand, seq = page.position
            if tapped and seq > tapped[1]:
                ledger.acknowledged[tapped[:2]] = self.seat, tapped[2]
                tapped = None
            if page.phase == "over":
                return
            if "take-back" in page.panels["banner"]:
                await socket.send(json.dumps({"do": "take-back"}))
            elif not tapped and (moves := [move for move in page.moves if move != "kawesh"]):
                while len(ledger.acknowledged) >= ledger.allowed:
                    await asyncio.sleep(0.1)
                # The same choice every time that it is asked, since a tap sent earlier may yet arrive.
                rng = Random(f"{match}-{seq}")
                [move] = rng.choices(moves, [12 if move == "pass" else 1 for move in moves])
                tapped = match, seq, move
                await socket.send(page.tap(move))


async def _next_message(socket: ClientConnection) -> str:
    """Raises `TimeoutError` if the socket has died in silence."""
    try:
        return await asyncio.wait_for(socket.recv(), QUIET)
    except TimeoutError:
        await socket.send("ping")
        return await asyncio.wait_for(socket.recv(), PATIENCE)
