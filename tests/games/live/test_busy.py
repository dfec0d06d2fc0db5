"""A busy server does not make itself busier, and its delays are never a player's fault."""

import asyncio
import threading
import time
from contextlib import suppress

import pytest
from django.db import connection, transaction

from accounts.models import Player
from games.core import announce as announcing
from games.core import delays, pace
from games.core.announce import announce
from games.core.database import THREADS, in_database, store
from games.core.declined import Declined
from games.core.delays import Delay
from games.core.news import Delayed
from games.live import arrivals, room
from games.live.arrivals import arriving
from games.live.room import rooms
from games.live.schedule import Step, Task
from games.live.sockets import RELOAD
from games.models import Move, Table
from tests.games.positions import table_of_four
from tests.support.local_socket import Closed, LocalSocket
from tests.support.tab import PATIENCE, Tab
from tests.support.tables import player_at, session_key


@pytest.fixture
def held_up(run, monkeypatch):
    """Another table has the turn, until this is called."""
    monkeypatch.setattr(arrivals, "LONGEST_TURN", PATIENCE)
    over = asyncio.Event()

    async def sit_down_slowly():
        with arriving("another"):
            await over.wait()

    async def begin():
        return asyncio.create_task(sit_down_slowly())

    _task = run(begin())
    yield over.set
    del _task


def knock(run, table, seat):
    cookie = f"sessionid={session_key(player_at(table, seat))}"
    return LocalSocket(run, f"/t/{table.slug}/socket/", cookie=cookie)


@pytest.fixture
def loads(monkeypatch):
    loaded, load_table = [], room.load_table
    monkeypatch.setattr(room, "load_table", lambda table: loaded.append(table) or load_table(table))
    return loaded


def test_a_waiting_page_is_kept_from_giving_up_and_its_greeting_is_heard(run, no_timers, held_up):
    socket = knock(run, table_of_four(), 0)
    assert socket.recv(PATIENCE) == "pong"
    socket.send("@chat {}")
    assert socket.recv(PATIENCE) == "pong"
    held_up()
    tab = Tab(socket)
    assert tab.heard("chat")[0]["open"]
    tab.close()


def test_tables_are_seated_whole_with_one_load_and_a_page_that_left_costs_none(
    run, no_timers, held_up, loads
):
    first, second, deserted = table_of_four(), table_of_four(), table_of_four()
    knock(run, deserted, 0).close()
    sockets = [knock(run, table, seat) for seat in range(4) for table in (first, second)]
    held_up()
    for tab in [Tab(socket) for socket in sockets]:
        tab.close()
    assert loads == [first.pk, second.pk]


def test_a_table_that_is_open_does_not_wait_for_those_that_are_not(open_tab, no_timers, request):
    table = table_of_four()
    open_tab(table, 0)
    request.getfixturevalue("held_up")
    assert open_tab(table, 1).panels["hand"]
    assert len(arrivals._unseated) == 1


def test_a_phone_that_returns_to_a_room_whose_table_has_gone_is_told_to_reload(open_tab, run, no_timers):
    table = table_of_four()
    open_tab(table, 0)
    cookie = f"sessionid={session_key(player_at(table, 1))}"
    Table.objects.filter(pk=table.pk).delete()
    with pytest.raises(Closed, match=str(RELOAD)):
        LocalSocket(run, f"/t/{table.slug}/socket/", cookie=cookie).recv(PATIENCE)


def test_a_closed_rooms_timer_ends_even_if_its_cancelling_is_swallowed(open_tab, run, monkeypatch):
    async def swallow(room, at):
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()

    monkeypatch.setattr(room.Room, "_sleep_until", swallow)
    monkeypatch.setattr(room, "next_step", lambda *moment: None)
    tab = open_tab(table := table_of_four(), 0)
    tasks = list(rooms[table.pk]._tasks)
    tab.close()
    assert not run(asyncio.wait(tasks, timeout=PATIENCE))[1]


@pytest.mark.parametrize("task", [Task.TIME_OUT, Task.COVER])
def test_a_delay_on_any_process_gives_fresh_time(open_tab, run, no_timers, task):
    table = table_of_four(clock=30)
    tab, delayed = open_tab(table, 1), time.time()
    run(announce(announcing.EVERYONE, Delayed()))
    while Delay.ended_at < delayed:  # through Redis, it takes a moment
        assert time.time() < delayed + PATIENCE
        tab.catch_up()
    here = rooms[table.pk]
    run(here._take(Step(0, task, 0)))
    assert not Move.objects.exists()
    assert not table.seats.filter(covered=True).exists()
    assert pace.clock_ends_at(here.state, here.presence) >= delayed + 30
    assert here.presence.away_since(table.host_id) >= delayed

    run(here._take(Step(0, task, 0)))
    assert Move.objects.exists() or table.seats.filter(covered=True).exists()


def test_a_slow_query_is_a_delay(run, monkeypatch):
    run(in_database(Player.objects.count))
    assert Delay.ended_at == 0
    monkeypatch.setattr(delays, "TOO_LONG", 0.01)
    run(in_database(time.sleep, 0.02))
    assert Delay.ended_at > 0


def add_player(name, commits):
    with transaction.atomic():
        Player.objects.create(name=name, avatar="palm")
        transaction.on_commit(lambda: commits.append(Player.objects.count()))
        if name == "refused":
            raise Declined("No")
    return name


async def store_together(names, commits):
    busy = threading.Event()
    waits = [asyncio.create_task(in_database(busy.wait, PATIENCE)) for _ in range(THREADS)]
    writes = [asyncio.create_task(store(add_player, name, commits)) for name in names]
    await asyncio.sleep(0)
    busy.set()
    await asyncio.gather(*waits)
    return await asyncio.gather(*writes, return_exceptions=True)


def test_writes_that_arrive_together_share_a_commit(run):
    assert run(store_together("abc", commits := [])) == ["a", "b", "c"]
    assert commits == [3, 3, 3] or connection.vendor == "postgresql"  # which groups them itself


def test_a_refused_write_does_not_touch_those_beside_it(run):
    first, refused, last = run(store_together(["a", "refused", "c"], commits := []))
    assert (first, type(refused), last, len(commits)) == ("a", Declined, "c", 2)
    assert sorted(Player.objects.values_list("name", flat=True)) == ["a", "c"]
