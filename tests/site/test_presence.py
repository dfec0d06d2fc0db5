"""Who is online, and an invitation, from one process to another."""

import json
import re

from websockets.sync.client import connect

from tests.browser.pages import until
from tests.games.friends.support import befriend
from tests.support.push import PushService
from tests.support.tab import PATIENCE
from tests.support.tables import session_key
from tests.support.visitor import Visitor


def browser_of(player, server):
    visitor = Visitor(server, "en")
    visitor.cookies["sessionid"] = session_key(player)
    return visitor


def open_page(visitor, closing):
    page = closing.enter_context(connect(**visitor.socket_options("/")))
    page.send("@here {}")
    assert page.recv(PATIENCE) == "pong"
    return page


def test_a_friend_is_seen_rung_pushed_and_missed_across_processes(redis_url, serve, closing):
    service = closing.enter_context(PushService())
    one, other = (serve(REDIS_URL=redis_url, BALOOT_PUSH_SERVICE=service.url) for _ in range(2))
    host, friend = befriend()
    mine, theirs = browser_of(host, one), browser_of(friend, other)

    def becomes(status):
        until(lambda: re.findall(r'data-friend="(\w+)"', mine.get("/friends/").text) == [status])

    theirs.post("/push/", **service.subscription())
    page = open_page(theirs, closing)
    becomes("online")
    page.send("@here {}")
    mine.post(f"/friends/{friend.slug}/invite/")
    text, accept, _dismiss = json.loads(page.recv(PATIENCE).removeprefix("@here "))["alert"]
    assert ("Fahad" in text, accept[2]) == (True, "accept-invite")

    becomes("offline")  # as the page has fallen silent, with its socket still open
    assert service.messages.empty()
    mine.post(f"/friends/{friend.slug}/invite/")
    assert "Fahad" in service.messages.get(timeout=PATIENCE)["body"]

    open_page(theirs, closing)
    becomes("online")
    other.kill()
    becomes("offline")
