"""A page that keeps one socket open, as static/js/table/connection.js and static/js/socket.js do."""

import asyncio
from collections.abc import Callable
from random import Random
from time import monotonic

from .wire import Wire

STAYS = 180  # seconds between drops, on average
AWAY = 2, 8
LINGERS = 30  # for which a connection that fell silent stays open
BEAT = 5  # between the times that a page says it is in sight
TRY_AGAIN = 4429
HERE = '@here {"hidden":false,"ask":true}'


class Phone:
    """At a table, unless a subclass says otherwise."""

    QUIET, PONG_TIMEOUT, ATTEMPTS = 2, 4.5, (3, 5, 3, 10)

    def __init__(self, crowd, path: str, cookie: str, greetings: tuple[str, ...] = ()) -> None:
        self.crowd, self.path, self.cookie, self.greetings = crowd, path, cookie, greetings
        self.rng, self.loop = Random(crowd.rng.random()), asyncio.get_running_loop()
        self.wire: Wire | None = None
        self.is_greeted = self.is_away = False
        self._stalls = self._refusals = 0
        self._timer: asyncio.TimerHandle | None = None
        self._habits: list[asyncio.Task] = []

    def arrive(self) -> None:
        self.connect()
        if HERE in self.greetings:
            self._habits.append(self.crowd.begin(self._beat()))
        if self.crowd.drops:
            self._habits.append(self.crowd.begin(self._come_and_go()))

    def leave(self) -> None:
        for habit in self._habits:
            habit.cancel()
        self.go_away()

    def send(self, text: str) -> None:
        if self.wire and self.wire.is_open:
            self.wire.send(text)

    def take(self, message: bytes) -> None:
        pass

    def lose_socket(self) -> None:
        self.wire, self.is_greeted = None, False

    def is_busy(self) -> bool:
        return False

    def pause_after(self, code: int, refusals: int) -> float:
        return self.ATTEMPTS[-1] if code == TRY_AGAIN else min(0.2 * refusals, 1) + self.rng.uniform(0, 0.3)

    def connect(self) -> None:
        self.is_away = False
        self.wire = Wire(self.crowd.port, self.path, self.cookie, self._heard, self._closed)
        self._after(self.ATTEMPTS[self._stalls % len(self.ATTEMPTS)], self._give_up)
        self._stalls += 1

    def go_away(self, silently: bool = False) -> None:
        if self.wire and silently:
            self.wire.fall_silent(LINGERS)
        elif self.wire:
            self.wire.close()
        if self._timer:
            self._timer.cancel()
        self._timer, self._stalls, self._refusals = None, 0, 0
        self.is_away = True
        self.lose_socket()

    async def _come_and_go(self) -> None:
        while True:
            await asyncio.sleep(self.rng.expovariate(1 / STAYS))
            while self.is_busy():
                await asyncio.sleep(0.5)
            self.go_away(silently=self.rng.random() < 0.5)
            await asyncio.sleep(self.rng.uniform(*AWAY))
            self.connect()

    async def _beat(self) -> None:
        await asyncio.sleep(self.rng.uniform(0, BEAT))
        while True:
            if self.is_greeted:
                self.send("@here {}")
            await asyncio.sleep(BEAT)

    def _heard(self, message: bytes) -> None:
        self._stalls = self._refusals = 0
        self._after(self.QUIET, self._ping)
        if not self.is_greeted:
            self.is_greeted = True
            for greeting in self.greetings:
                self.send(greeting)
        if message != b"pong":
            self.take(message)

    def _ping(self) -> None:
        self.send("ping")
        self._after(self.PONG_TIMEOUT, self._give_up)

    def _give_up(self) -> None:
        self.crowd.tally.troubles["sockets timed out"] += 1
        self.wire.close()
        self.lose_socket()
        self.connect()

    def _closed(self, code: int) -> None:
        if self.is_greeted:
            self.crowd.tally.troubles[f"sockets closed with {code}"] += 1
        self.lose_socket()
        self._after(self.pause_after(code, self._refusals), self.connect)
        self._stalls, self._refusals = 0, self._refusals + 1

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        """There is one thing to wait for at a time. Putting it off, as each message does, sets no timer."""
        self._due, self._action = monotonic() + seconds, action
        if self._timer and self._timer.when() > self._due:
            self._timer.cancel()
        elif self._timer:
            return
        self._timer = self.loop.call_at(self._due, self._wake)

    def _wake(self) -> None:
        is_due, self._timer = self._due <= self._timer.when(), None
        if is_due:
            self._action()
        else:
            self._timer = self.loop.call_at(self._due, self._wake)


class IdlePage(Phone):
    QUIET, PONG_TIMEOUT, ATTEMPTS = 25, 10, (10,)

    def __init__(self, crowd, cookie: str) -> None:
        super().__init__(crowd, "/socket/?language=ar", cookie, (HERE,))

    def pause_after(self, code: int, refusals: int) -> float:
        return (30 if code == TRY_AGAIN else min(2**refusals, 30)) * self.rng.uniform(0.5, 1.5)
