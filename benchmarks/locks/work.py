"""One turn of the benchmark, on whichever commit PYTHONPATH names. It prints its figures as JSON."""

import json
import os
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from typing import Any

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "baloot_site.settings"
django.setup()

# ruff: noqa: E402
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player
from games.core.signals import match_finished
from games.lobby import queue
from games.lobby.models import Ticket
from games.lobby.modes import Quick
from games.models import MadeBy, Match, Seat, Table
from games.stats.models import Rating
from games.tables.opening import open_table
from tests.games.stats.logs import bought, four, log_match, registered
from tests.support.tables import session_key

HANDS, MOVES = 10, 400  # of a match
SAMPLES = 30
UNITS = ("statements", "writes", "ms", "ms of CPU")

Step = Callable[[], object]


@transaction.atomic
def last_card(players: list[Player], *, rated: bool = True) -> Step:
    """Stores a whole match at a table, and returns what ends it."""
    results = [bought("sun", hand % 4, hand % 2) for hand in range(HANDS)]
    turns = [(seq % 4, MadeBy.PERSON) for seq in range(MOVES)]
    match = log_match(players, results=results, turns=turns, rated=rated, finished_at=None)
    table = open_table(Quick, {seat: player.pk for seat, player in enumerate(players)})
    Table.objects.filter(pk=table.pk).update(match=match)

    def finish() -> None:
        Match.objects.filter(pk=match.pk).update(finished_at=timezone.now())
        match_finished.send(None, match_id=match.pk)

    return finish


def search(player: Player) -> None:
    queue.enter(player, "classic", with_partner=False)
    queue.check(player)


def seconds_for(steps: Sequence[Step], threads: int, delay: float) -> float:
    def distant(execute: Callable[..., object], *statement: Any) -> object:
        time.sleep(delay / 1000)
        return execute(*statement)

    def run(step: Step) -> None:
        with connection.execute_wrapper(distant):
            step()
        connection.close()  # as after a request

    began = time.perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(run, steps))
    return time.perf_counter() - began


def tables(threads: int, count: int, delay: float) -> float:
    """Each player enters the queue and polls. Those who are left poll again, until all are seated."""
    Ticket.objects.all().delete()
    rng, players = Random(1), [registered() for _ in range(4 * count)]
    Rating.objects.bulk_create(
        Rating(player=player, mu=25, sigma=4, points=rng.randrange(1425, 1575)) for player in players
    )
    seconds = seconds_for([partial(search, player) for player in players], threads, delay)
    while left := list(Player.objects.filter(ticket__isnull=False, ticket__table=None)):
        seconds += seconds_for([partial(queue.check, player) for player in left], threads, delay)
    seated = list(Seat.objects.filter(player__in=players).values_list("player", flat=True))
    assert sorted(seated) == [player.pk for player in players], "not everyone sits once"
    return count / seconds


def matches(threads: int, count: int, delay: float) -> float:
    """Rated ones, with no player in common."""
    seconds = seconds_for([last_card(four(registered)) for _ in range(count)], threads, delay)
    assert not Match.objects.filter(counted=False).exclude(finished_at=None), "a match was not counted"
    return count / seconds


def cost_of(name: str, steps: Sequence[Step]) -> dict[str, float]:
    samples = []
    for step in steps:
        with CaptureQueriesContext(connection) as queries:
            began, worked = time.perf_counter(), time.process_time()
            step()
            ms = 1000 * (time.perf_counter() - began), 1000 * (time.process_time() - worked)
        writes = sum(query["sql"].startswith(("INSERT", "UPDATE", "DELETE")) for query in queries)
        samples.append((len(queries), writes, *ms))
    medians = map(statistics.median, zip(*samples, strict=True))
    return {f"{name}: {unit}": n for unit, n in zip(UNITS, medians, strict=True)}


def costs() -> dict[str, float]:
    figures = {}
    for name, rated in (("A rated match ends", True), ("Another match ends", False)):
        figures |= cost_of(name, [last_card(four(registered), rated=rated) for _ in range(SAMPLES)])
    for _ in range(3):
        search(player := registered())
    page = Client(headers={"Host": "localhost", "HX-Request": "true"})
    page.cookies["sessionid"] = session_key(player)
    poll = partial(page.post, "/quick/check/")
    assert poll().status_code == 200
    return figures | cost_of("A poll with three waiting", [poll] * SAMPLES)


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    if sys.argv[1] == "costs":
        print(json.dumps(costs()))
    else:
        work = {"tables": tables, "matches": matches}[sys.argv[1]]
        print(json.dumps({"rate": work(int(sys.argv[2]), int(sys.argv[3]), float(sys.argv[4]))}))
