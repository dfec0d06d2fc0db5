"""Fixtures for tests of the site inside this process."""

import asyncio
import threading
import uuid

import pytest
from django.db import connection
from django.test import Client
from django.utils import translation

from games.core import database
from games.core.announce import channel_layer
from games.core.delays import Delay
from games.live import limits
from games.live.room import rooms

from .support.local_socket import LocalSocket
from .support.tab import PATIENCE, Tab
from .support.tables import player_at, session_key


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """/healthz opens the live game's connections, and PostgreSQL drops no database that is in use."""
    yield
    asyncio.run(_close_connections())


@pytest.fixture
def client_for(db, settings):
    """`client_for(player)` is that player's browser, and `client_for()` a first visitor's."""
    prefix = {"KEY_PREFIX": uuid.uuid4().hex}  # for new limits
    settings.CACHES = {name: cache | prefix for name, cache in settings.CACHES.items()}

    def client_for(player=None, language="en", **options):
        client = Client(headers={"Accept-Language": language}, **options)
        if player:
            client.cookies[settings.SESSION_COOKIE_NAME] = session_key(player)
        return client

    yield client_for
    translation.deactivate()  # a request leaves its language active


@pytest.fixture
def run(transactional_db):
    """Runs a coroutine on the site's event loop, which stands still in between."""
    Delay.ended_at = 0
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        yield runner.run
        runner.run(_let_go())
    assert not rooms


async def _let_go():
    """Ends the live game's work and closes its connections, so that none outlives the test's data."""
    tasks = asyncio.all_tasks() - {asyncio.current_task()}
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    await channel_layer().flush()
    await _close_connections()


async def _close_connections():
    one_each = threading.Barrier(database.THREADS, timeout=PATIENCE)

    def close():
        one_each.wait()
        connection.close()

    await asyncio.gather(*(database.in_database(close) for _ in range(database.THREADS)))


@pytest.fixture
def open_tab(run, settings, monkeypatch):
    """`open_tab(table, 2)` is seat 2's tab. In place of a seat it takes any player, or None for a visitor."""
    monkeypatch.setattr(limits, "BURST", 10_000)  # tests tap faster than people
    tabs = []

    def open_tab(table, who, language="en"):
        player = player_at(table, who) if isinstance(who, int) else who
        cookie = f"{settings.SESSION_COOKIE_NAME}={session_key(player)}" if player else ""
        tabs.append(Tab(LocalSocket(run, f"/t/{table.slug}/socket/", f"language={language}", cookie=cookie)))
        return tabs[-1].catch_up()

    yield open_tab
    for tab in tabs:
        tab.close()
