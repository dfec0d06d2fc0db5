"""Everyone who is at one server of an evening."""

import asyncio
import math
import traceback
from collections.abc import Coroutine
from random import Random
from time import monotonic

from .meter import Tally
from .party import Party
from .phone import IdlePage
from .wire import Answer, Browser

# One of each comes with so many tables.
SPECTATOR, IDLE_PAGE, LOBBY_PAGE, DAILY_PLAYER = 10, 2, 50, 50
LOBBY_POLL = 3  # seconds
DAILY_DEALS = 4
AT_ONCE = 5  # tables that are sitting down
SEATING = 120  # seconds for all to sit down; a server that needs more is past its capacity


class Crowd:
    """`calm` is tables alone, whose sockets stay open. `plain` leaves out what the old release lacks."""

    def __init__(self, port: int, calm: bool = False, plain: bool = False) -> None:
        self.port, self.calm, self.plain = port, calm, plain
        self.drops = self.chats = not calm
        self.says_here = not plain
        self.rng, self.tally = Random(0), Tally()
        self.parties: list[Party] = []
        self.plays_until = math.inf
        self._tasks: set[asyncio.Task] = set()
        self._idle: list[IdlePage] = []

    async def __aenter__(self) -> "Crowd":
        return self

    async def __aexit__(self, *error: object) -> None:
        for page in self._idle:
            page.leave()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def begin(self, work: Coroutine) -> asyncio.Task:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._ended)
        return task

    async def seat(self, tables: list[dict], party: type[Party] = Party) -> None:
        deadline = monotonic() + SEATING
        for number, table in enumerate(tables):
            is_watched = not self.calm and number % SPECTATOR == 1
            watcher = (table["stranger"],) if is_watched else ()
            self.parties.append(party(self, table["path"], table["cookies"], watcher))
            self.parties[-1].arrive()
            if not self.calm:
                self._bring_company(number, table["stranger"])
            while number >= AT_ONCE and not self.parties[-AT_ONCE].is_seated and monotonic() < deadline:
                await asyncio.sleep(0.005)

    def play_for(self, seconds: float) -> None:
        """Afterwards nobody taps, though the pages stay open."""
        self.plays_until = monotonic() + seconds

    def waiting(self) -> list[float]:
        """For how long each tap that is still on its way has been."""
        return [monotonic() - party.tapped_at for party in self.parties if party.tapper]

    def _bring_company(self, number: int, cookie: str) -> None:
        if number % LOBBY_PAGE == 0:
            self.begin(self._watch_lobby(cookie, self.rng.choice(("open", "watch"))))
        if number % IDLE_PAGE == 0 and not self.plain:
            self._idle.append(IdlePage(self, cookie))
            self._idle[-1].arrive()
        if number % DAILY_PLAYER == 0 and not self.plain:
            self.begin(self._play_daily())

    async def visit(self, browser: Browser, path: str, headers: str = "") -> None:
        self.expect(200, await browser.get(path, headers))

    def expect(self, status: int, answer: Answer) -> bool:
        if answer.status != status:
            self.tally.troubles[f"requests answered {answer.status or 'nothing'}"] += 1
        return answer.status == status

    async def _watch_lobby(self, cookie: str, show: str) -> None:
        browser = Browser(self.port, cookie)
        while True:
            await asyncio.sleep(self.rng.uniform(0.9, 1.1) * LOBBY_POLL)
            await self.visit(browser, f"/lobby/?show={show}", "HX-Request: true\r\n")

    async def _play_daily(self) -> None:
        """One new guest after another plays the day's deals, and looks at the result."""
        while True:
            await self.visit(browser := Browser(self.port), "/daily/")
            if not self.expect(302, answer := await browser.post("/daily/play/")):
                await asyncio.sleep(self.rng.uniform(10, 30))
                continue
            await self.visit(browser, answer.location)
            self.parties.append(party := DailyParty(self, answer.location, [browser.cookie]))
            playing = party.arrive()
            await party.finished.wait()
            playing.cancel()
            self.parties.remove(party)
            await self.visit(browser, "/daily/")

    def _ended(self, task: asyncio.Task) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            self.tally.troubles["FAULTS IN THE CROWD"] += 1
            traceback.print_exception(task.exception())


class DailyParty(Party):
    rematch = "next-deal"

    def __init__(self, *where: object) -> None:
        super().__init__(*where)
        self.finished, self._played = asyncio.Event(), set()

    def take_turn(self) -> None:
        if self.players[0].phase == b"over":
            self._played.add(self.position[0])
        if len(self._played) == DAILY_DEALS:
            self.finished.set()
        else:
            super().take_turn()
