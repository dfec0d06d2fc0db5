from concurrent.futures import ThreadPoolExecutor
from math import inf

import pytest

from games.core import online
from games.core.worker import run_due
from games.live import room
from games.push import jobs as push_jobs
from tests.support.push import PushService


@pytest.fixture
def no_timers(monkeypatch):
    """The table does nothing by itself: no bot moves, no clock runs and nothing is dealt."""
    monkeypatch.setattr(room, "next_step", lambda *table: None)


@pytest.fixture
def push_service(transactional_db, settings, client_for, monkeypatch):
    """`subscribe(player)` returns that browser, and `sent()` what has newly been pushed."""

    def subscribe(player, language="en", **fields):
        client = client_for(player, language)
        assert client.post("/push/", service.subscription() | fields).status_code == 204
        return client

    def sent():
        with ThreadPoolExecutor(2) as threads:
            monkeypatch.setattr(push_jobs, "_urgent", threads)
            run_due("push")
        return [service.messages.get() for _ in range(service.messages.qsize())]

    with PushService() as service:
        settings.BALOOT_PUSH_SERVICE, service.subscribe, service.sent = service.url, subscribe, sent
        yield service


@pytest.fixture
def looking(monkeypatch):
    """Who has a page in sight: a player's id, and the table that they are playing at or 0."""
    monkeypatch.setattr(online, "_lists", {"test": (inf, tables := {})})
    return tables
