"""The socket of a page that has no table."""

import json

import pytest

from games.core.announce import player_group, publish, tell
from games.live.topics import Topic, topics
from tests.support.accounts import cookies_of, register
from tests.support.local_socket import Closed, LocalSocket
from tests.support.tab import PATIENCE


class Bracket(Topic):
    name = "bracket"

    async def receive(self, request):
        await self.socket.follow(f"cup.{request['cup']}")
        await self.send(following=True)

    async def hear(self, news):
        await self.send(**news)


@pytest.fixture
def page(run, client_for, monkeypatch):
    monkeypatch.setitem(topics, Bracket.name, Bracket)
    client = client_for(player := register())
    socket = LocalSocket(
        run, "/socket/", "language=en", cookie=f"sessionid={cookies_of(client)['sessionid']}"
    )
    assert socket.recv(PATIENCE) == "pong"
    socket.client, socket.player = client, player
    yield socket
    socket.close()


def heard(page):
    topic, _, body = page.recv(PATIENCE).partition(" ")
    return topic, json.loads(body)


def test_it_hears_what_is_published_to_what_it_follows_and_nothing_else(page):
    page.send('@bracket {"cup": 7}')
    assert heard(page) == ("@bracket", {"following": True})
    for cup in (8, 7):
        publish(f"cup.{cup}", "bracket", cup=cup)
    assert heard(page) == ("@bracket", {"cup": 7})


@pytest.mark.parametrize("message", ["@chat {}", '{"move": "AS"}', "@"])
def test_a_table_s_messages_are_declined(page, message):
    page.send(message)
    assert "did not understand" in heard(page)[1]["text"]


def test_a_ban_reloads_the_page(page):
    tell(player_group(page.player.pk), lambda: "Banned", reload=True)
    assert heard(page)[0] == "@notice"
    with pytest.raises(Closed, match="4404"):
        page.recv(PATIENCE)


def test_a_sign_out_only_closes_the_socket(page):
    page.client.post("/accounts/logout/")
    with pytest.raises(Closed, match="4401"):
        page.recv(PATIENCE)
