"""A process that stops lets its tables go slowly only while another is there to take them."""

import asyncio
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from django.core.cache import cache
from websockets.frames import CloseCode

from baloot_site import successors
from baloot_site.overrides import server
from baloot_site.overrides.websocket import WebSocket


@pytest.mark.parametrize("has_successor", [True, False])
async def test_tables_are_spaced_out_only_for_a_successor(has_successor, monkeypatch):
    cache.clear()
    if has_successor:
        monkeypatch.setattr(successors, "BELIEVED_FOR", 600)
        saying = asyncio.create_task(successors.keep_saying_serving())
        while not successors.anyone_serves():
            await asyncio.sleep(0.01)
        saying.cancel()
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(server, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    site = server.Site(None, ["unused"])
    site._hands_over, site._listener = True, Mock()
    site.connections = {Mock(WebSocket, path=f"/t/{number % 5}/socket/"): {} for number in range(20)}
    await site._hand_over()
    cache.clear()
    assert waits.count(server.BETWEEN_TABLES) == (5 if has_successor else 0)
    for socket in site.connections:
        socket.close.assert_called_once_with(CloseCode.SERVICE_RESTART)
