"""A phone at a table, of any kind: it does what its page offers, and notes what it is told."""

import asyncio
import json
import re
import time
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from websockets.asyncio.client import ClientConnection

from engine.fair import commit_to
from engine.fair.scheme import digest
from tests.support.page import Page

from .ledger import STUCK
from .phones import Phone, Stuck, next_message


class Temper(NamedTuple):
    """How a table's players choose."""

    preset: str
    weights: dict[str, int]  # of calls, beside 1 for any other move
    moves: int  # in a match, roughly, to judge the run's progress by
    straying: float = 1  # the share of a player's choices that are their own, and not everyone's there


@dataclass
class Seat:
    phone: Phone
    table: str  # its path
    temper: Temper
    is_host: bool = False

    def __post_init__(self) -> None:
        self.ledger, self.progress = self.phone.network.ledger, self.phone.network.progress
        self._reached, self._reached_at = (0, 0, 0), time.monotonic()

    async def play(self) -> None:
        """Ends once this seat has been shown the table's last result."""
        await self.phone.stay_at(self.table, self._play_on)

    async def _play_on(self, socket: ClientConnection) -> None:
        self._socket, self._page, self._said = socket, Page(), set()
        self._tapped: tuple[int, int, int, str] | None = None  # a position, and the move that answers it
        await self._say('@fair {"next": true}')
        while True:
            message = await next_message(socket)
            if time.monotonic() > self._reached_at + STUCK:
                raise Stuck(f"{self.table} stayed at {self._reached} for player {self.phone.player}")
            if message.startswith("@fair "):
                await self._take_part_in_shuffle(json.loads(message[6:]))
            elif not message.startswith("@"):
                await self._take(message)
                if "status" in self._page.panels and not await self._answer():
                    return

    async def _take(self, message: str) -> None:
        page = self._page
        page.take(message)
        page.messages.clear()
        if "status" in page.panels:
            self._position = position = page.position
            of_this_hand = message.replace(page.panels["tally"], "")  # which has earlier hands' Qayds
            self.ledger.note_cards(self.phone.player, position, of_this_hand)
            if position > self._reached:
                waited = time.monotonic() - self._reached_at
                self.ledger.longest_wait = max(self.ledger.longest_wait, waited)
                self._reached, self._reached_at = position, time.monotonic()
                self.progress.note(position[0], min(0.99, position[2] / self.temper.moves))
        if page.panels.pop("notice", None):
            self.ledger.counts["refusals"] += 1
            self._tapped, self._said = None, set()
            await asyncio.sleep(0.3)
        elif self._tapped and self._position > self._tapped[:3]:
            self._note_acknowledged(*self._tapped)

    def _note_acknowledged(self, match: int, hand: int, seq: int, move: str) -> None:
        """A Qayd may land after other moves, or after the hand. Its verdict is what acknowledges it."""
        if move.startswith("qayd"):
            is_same_hand = self._position[:2] == (match, hand)
            if is_same_hand and self._page.phase not in ("sheet", "over"):
                return
            if is_same_hand and "evidence-of-qayd" in self._page.panels["sheet"]:
                self.ledger.acknowledged[match, self._position[2] - 1] = self.phone.player, move
        else:
            self.ledger.acknowledged[match, seq] = self.phone.player, move
        self._tapped = None

    async def _answer(self) -> bool:
        """Returns whether there is more to do here."""
        panels, phase = self._page.panels, self._page.phase
        if phase == "over":
            self.ledger.results.add((self._position[0], self.phone.player))
            self.progress.note(self._position[0], 1)
            if 'value="next-deal"' in panels["sheet"]:
                await self._do("next-deal")
                return True
            return "The next match starts" in panels["sheet"]
        if phase == "waiting":
            if self.is_host:
                await self._do("start")
        elif "take-back" in panels["banner"]:
            await self._socket.send(json.dumps({"do": "take-back"}))
        elif not self._tapped and "data-picking" not in panels["banner"]:
            if accused := self._accusation():
                if "data-idle" not in panels["qayd"]:  # the table is waiting for it
                    await self._tap(accused)
                    return True
                if await self._do("pick"):
                    return True
            if moves := [move for move in self._page.moves if move != "kawesh"]:
                await self._tap(self._choose(moves))
        return True

    def _choose(self, moves: list[str]) -> str:
        """The same every time that it is asked, since a tap sent earlier may yet arrive.

        In free play every card is offered, so many are fouls.
        """
        rng = Random(str(self._position))
        rng = rng if rng.random() < self.temper.straying else Random(str(moves))
        return rng.choices(moves, [self.temper.weights.get(move.split(":")[0], 1) for move in moves])[0]

    def _accusation(self) -> str | None:
        """In some hands one player calls Qayd, right or wrong, at a card that is chosen in advance."""
        if not (panel := self._page.panels["qayd"]):
            return None
        match, hand, _seq = self._position
        rng, cards = Random(f"{match}-{hand}"), re.findall(r'value="(qayd:\w+)"', panel)
        caller, place = rng.randrange(8), rng.randrange(14)
        return cards[place] if caller == self.phone.player % 4 and place < len(cards) else None

    async def _take_part_in_shuffle(self, frame: dict) -> None:
        for shuffle in frame.get("shuffles", ()):
            randomness = digest("phone", self.phone.player, shuffle["commitment"])
            part = {"commitment": commit_to(randomness)}
            if shuffle["stage"] == "revealing":
                part["randomness"] = randomness
            if shuffle["stage"] != "dealt":
                await self._say(f"@fair {json.dumps(part)}")

    async def _tap(self, move: str) -> None:
        await self.progress.leave_to_tap()
        self._tapped = *self._position, move
        await self._socket.send(self._page.tap(move))

    async def _do(self, action: str) -> bool:
        """Once in a hand."""
        return await self._say(json.dumps({"do": action}), self._position[:2])

    async def _say(self, message: str, when: object = None) -> bool:
        """Returns whether it was news."""
        if is_new := (message, when) not in self._said:
            self._said.add((message, when))
            await self._socket.send(message)
        return is_new
