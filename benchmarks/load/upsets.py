"""What happens to running tables when the server is killed, or one visitor asks for too much."""

import asyncio
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from games.models import MadeBy, Move
from tests.support.visitor import Visitor

from . import site
from .meter import read
from .phones import Phones

LONGEST = 120  # seconds to wait for every table
ASKS, AT_ONCE = 300, 20


def restart(count: int) -> None:
    """Kills the server under tables of four, and starts it again."""

    async def run(tables: list[site.Stored]) -> None:
        async with site.under_load(tables, party=Phones) as load:
            load.server.kill()
            await asyncio.to_thread(load.server.start)
            opened = time.monotonic()
            load.tally.delays, load.tally.timeouts = [], 0
            while (back := sum(party.moved_at > opened for party in load.parties)) < count:
                if time.monotonic() - opened > LONGEST:
                    break
                await asyncio.sleep(0.1)
            p99 = statistics.quantiles([0, 0, *load.tally.delays], n=100)[98]
            print(
                f"{back} of {count} tables had moved {time.monotonic() - opened:.1f} s after the port opened;"
                f" p99 meanwhile {1000 * p99:.0f} ms; {load.tally.timeouts} attempts timed out"
            )
            print(f"then {await read(load.pid, load.tally, 30)}")

    tables = site.store_tables(count)
    unasked = Move.objects.filter(made_by__in=(MadeBy.CLOCK, MadeBy.BOT))
    before = unasked.count()
    asyncio.run(run(tables))
    print(f"the clock and the bots played {unasked.count() - before} moves for people")


def greed(count: int) -> None:
    """Beside the tables, one guest asks for bot tables as fast as they are answered."""

    def ask(guest: Visitor) -> tuple[Counter[int], float]:
        form = f"with=bots&csrfmiddlewaretoken={guest.cookies['csrftoken'].value}"
        began = time.monotonic()
        with ThreadPoolExecutor(AT_ONCE) as threads:
            answers = Counter(
                threads.map(lambda _: guest.request("POST", "/play/", form).status, range(ASKS))
            )
        return answers, time.monotonic() - began

    async def run(tables: list[site.Stored]) -> None:
        async with site.under_load(tables, party=Phones) as load:
            guest = Visitor(load.server)
            await asyncio.to_thread(guest.new_table, "bots")
            print(f"  before: {await read(load.pid, load.tally, 10)}")
            reading = asyncio.create_task(read(load.pid, load.tally, 10))
            answers, seconds = await asyncio.to_thread(ask, guest)
            other = await asyncio.to_thread(Visitor(load.server).post, "/play/")
            print(f"  during: {await reading}; {load.tally.timeouts} sockets timed out")
            print(f"answers by status {dict(answers)} in {seconds:.1f} s; another visitor got {other.status}")

    asyncio.run(run(site.store_tables(count)))
