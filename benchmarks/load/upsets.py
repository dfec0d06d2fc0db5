"""What happens to running tables when the server is killed, rushed, or given a new release."""

import asyncio
import signal
from argparse import Namespace
from collections import Counter
from time import monotonic

from . import site
from .crowd import Crowd
from .meter import FAST, percentile, read
from .party import Party
from .wire import Browser

BEFORE = 10  # seconds of a reading before the upset
LONGEST = 60  # to wait for things to come right
GLANCE = 2  # of each reading in a rush
STAYS_FAST = 5  # glances
ASKS_AGAIN = 20  # seconds over which a rush arrives, and after which one who was refused tries again


async def restart(options: Namespace) -> None:
    """from the port reopening after a kill until every table can move"""
    async with site.evening(options.tables, postgres=options.postgres) as (server, crowd):
        print(f"before: {await read(server, crowd, BEFORE)}")
        server.kill()
        killed = monotonic()
        await asyncio.to_thread(server.start)
        opened, waiting = monotonic(), list(crowd.parties)

        def all_can_move() -> bool:
            waiting[:] = [party for party in waiting if party.held_since and party.held_since < opened]
            return not waiting or monotonic() - opened > LONGEST

        meanwhile = await read(server, crowd, 0.1, all_can_move)
        outcome = f"{len(waiting)} tables still could not move" if waiting else "Every table could move"
        print(f"The port reopened {opened - killed:.1f} s after the kill.")
        print(f"{outcome} {meanwhile.seconds:.1f} s later.")
        print(f"meanwhile: {meanwhile}")
        print(f"then: {await read(server, crowd, options.seconds)}")


async def release(options: Namespace) -> None:
    """the longest that a new release holds any table, on PostgreSQL and Redis"""
    async with site.evening(options.tables, postgres=True, workers=2) as (server, crowd):
        print(f"before: {await read(server, crowd, BEFORE)}")
        server.process.send_signal(signal.SIGHUP)
        deadline = monotonic() + LONGEST

        def is_over() -> bool:
            is_out = site.RELEASED in server.log and not any(party.held_since for party in crowd.parties)
            return is_out or monotonic() > deadline

        during = await read(server, crowd, 1, is_over)
        if monotonic() > deadline:
            print("THE RELEASE DID NOT FINISH, or a table is still held.")
        tally = during.tally
        holds = tally.holds + [monotonic() - party.held_since for party in crowd.parties if party.held_since]
        print(
            f"The release took {during.seconds:.1f} s. {len(holds)} holds of a table:"
            f" median {percentile(holds, 0.5):.2f} s, longest {max(holds, default=0):.2f} s."
            f" Taps: p99 {during.p99:.2f} s, longest {max(tally.delays, default=0):.2f} s, {tally.lost} lost."
            f" {dict(tally.troubles)} [crowd: lag {1000 * during.crowd_lag:.0f} ms]"
        )
        print(f"then: {await read(server, crowd, options.seconds)}")


async def rush(options: Namespace) -> None:
    """as many tables again are asked for; give it the number that it can carry"""
    async with site.evening(options.tables, postgres=options.postgres) as (server, crowd):
        print(f"before: {await read(server, crowd, BEFORE)}")
        answers: dict[int, int] = {}  # the last status, by who asked
        asking = [
            crowd.begin(ask(crowd, number, options.tables, answers)) for number in range(options.tables)
        ]
        during = [await read(server, crowd, GLANCE) for _ in range(options.seconds // GLANCE)]
        for each in asking:
            each.cancel()
        after = []
        while not _are_fast(after[-STAYS_FAST:]) and len(after) < LONGEST / GLANCE:
            after.append(await read(server, crowd, GLANCE))
        count, new = Counter(answers.values()), [party for party in crowd.parties if type(party) is NewParty]
        print(
            f"Of {options.tables} who asked, {count[302]} were given a table"
            f" ({sum(party.moved_at > 0 for party in new)} have played), {count[503]} were refused,"
            f" and {options.tables - count[302] - count[503]} had no proper answer"
        )
        for name, readings in (("during", during), ("after", after)):
            print(
                f"p99 in ms, each {GLANCE} s {name}:",
                *(f"{1000 * reading.p99:.0f}" for reading in readings),
                f"; {sum(reading.tally.lost for reading in readings)} taps lost",
                f"[crowd: lag {1000 * max(reading.crowd_lag for reading in readings):.0f} ms]",
            )
        if _are_fast(after[-STAYS_FAST:]):
            print(f"The tables were fast again {GLANCE * (len(after) - STAYS_FAST)} s after the rush")
        else:
            print(f"The tables were not fast again {LONGEST} s after the rush")
        print(f"then: {await read(server, crowd, BEFORE)}")


def _are_fast(readings: list) -> bool:
    """From the first of them, and over them all."""
    delays = [delay for reading in readings for delay in reading.tally.delays]
    return len(readings) == STAYS_FAST and readings[0].is_fast and percentile(delays, 0.99) < FAST


async def ask(crowd: Crowd, number: int, of: int, answers: dict[int, int]) -> None:
    """A new visitor asks for a table until one is given, and brings three friends or plays the experts."""
    await asyncio.sleep(ASKS_AGAIN * number / of)
    host, is_alone = Browser(crowd.port), number % 3 == 2
    while True:
        if (answer := await host.get("/")).status == 200:  # a full site may refuse even that
            answer = await host.post("/play/", "with=bots&level=expert" if is_alone else "with=friends")
        answers[number], table = answer
        if answer.status == 302:
            break
        await asyncio.sleep(ASKS_AGAIN)
    friends = [] if is_alone else [Browser(crowd.port) for _ in range(3)]
    await crowd.visit(host, table)
    for seat, friend in enumerate(friends, 1):
        await crowd.visit(friend, table)
        crowd.expect(302, await friend.post(f"{table}sit/", f"seat={seat}"))
        await crowd.visit(friend, table)
    crowd.parties.append(party := NewParty(crowd, table, [each.cookie for each in (host, *friends)]))
    party.arrive()


class NewParty(Party):
    def take_turn(self) -> None:
        if self.position[0] or self.is_alone:
            super().take_turn()
        elif all(phone.is_greeted for phone in self.players):
            self.players[0].send('{"do":"start"}')
