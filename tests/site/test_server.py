"""Real `baloot` processes on loopback."""

import re
import shutil
import signal
import socket
import sys
from functools import partial
from pathlib import Path

import pytest
from websockets import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from baloot_site.overrides.websocket import MAX_FRAME_BYTES
from games.core.loading import load_table
from games.models import Table
from tests.support.page import cards_in
from tests.support.server import Server
from tests.support.tab import PATIENCE, play_a_hand
from tests.support.visitor import Visitor, seat_four


def start_four(servers, closing):
    visitors, table = seat_four(servers)
    tabs = [visitor.open(table, closing) for visitor in visitors]
    assert tabs[0].do("start") == ""
    for tab in tabs:
        tab.reach(tabs[0].position)
    return visitors, table, tabs


def test_a_first_run_needs_no_settings_and_a_killed_server_goes_on_from_the_same_card(embedded, closing):
    server = closing.enter_context(Server(**embedded, BALOOT_PACE=0))
    guest = Visitor(server)
    assert guest.get("/healthz").status == 200
    table = guest.new_table("bots")
    before = guest.open(table, closing)
    assert before.play("sun") == ""
    server.kill()
    server.start()
    after = guest.open(table, closing)  # the session is signed, so the secret key was kept
    assert (after.seen, after.panels["hand"]) == (before.seen, before.panels["hand"])
    assert len(cards_in(after.panels["hand"])) == 8
    assert after.play(after.moves[0]) == ""


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl+C", "SIGTERM"])
def test_it_stops_cleanly_with_sockets_open(serve, closing, stop):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job inherits it ignored
    server = serve()
    _, _, tabs = start_four([server] * 4, closing)
    closing.enter_context(socket.create_connection(("127.0.0.1", server.port))).send(b"GET / HTTP/1.1\r\n")
    server.process.send_signal(stop)
    assert (server.process.wait(PATIENCE), server.errors) == (0, [])
    with pytest.raises(ConnectionClosed):
        tabs[0].until(lambda: False)


def test_a_socket_that_sends_far_too_much_is_closed_compressed_or_not_and_the_others_play_on(serve, closing):
    server = serve()
    visitors, table, tabs = start_four([server] * 4, closing)
    assert "permessage-deflate" in tabs[0].socket.response.headers["Sec-WebSocket-Extensions"]
    for compression in ("deflate", None):
        with connect(**visitors[1].socket_options(table), compression=compression) as flooder:
            flooder.send(" " * 2 * MAX_FRAME_BYTES)
            with pytest.raises(ConnectionClosed):
                list(iter(partial(flooder.recv, PATIENCE), None))
    play_a_hand(tabs)
    assert server.errors == []


def test_hosts_origins_cookies_and_links_follow_the_public_address(serve, closing):
    server, ours = serve(BALOOT_URL="https://baloot.example"), "https://baloot.example"
    through_proxy = {"Host": "baloot.example", "Origin": ours, "X-Forwarded-Proto": "https"}
    guest = Visitor(server, **through_proxy)
    table = guest.new_table("friends")
    assert ours in server.log
    assert f'value="{ours}{table}"' in guest.get(table).text
    assert f'value="{ours}{table}seat/' in guest.get(f"{table}seat-link/").text
    assert {name for name, cookie in guest.cookies.items() if cookie["secure"]} == {"csrftoken", "sessionid"}
    assert 'data-action="start"' in guest.open(table, closing).panels["waiting"]
    assert Visitor(server).get("/healthz").status == 200  # as a container's own check asks

    assert Visitor(server, Host="other.example").get("/").status == 400
    guest.headers["Origin"] = "https://other.example"
    assert guest.post("/play/").status == 403
    with pytest.raises(InvalidStatus, match="403"):
        guest.open(table, closing)


def test_two_processes_serve_one_table_through_a_hand(redis_url, serve, closing):
    servers = [serve(REDIS_URL=redis_url), serve(REDIS_URL=redis_url)]
    _, _, tabs = start_four(servers * 2, closing)
    play_a_hand(tabs)
    for tab in tabs:
        tab.until(lambda tab=tab: tab.position[1] == 2 and "data-away" not in "".join(tab.panels.values()))
    state = load_table(Table.objects.get().pk)
    assert [cards_in(tab.panels["hand"]) for tab in tabs] == [set(cards) for cards in state.hand.held]
    assert state.progress.results[0].outcome == "played"
    assert [server.errors for server in servers] == [[], []]


def test_quick_match_seats_people_who_wait_on_different_processes(redis_url, serve):
    visitors = [Visitor(server) for server in [serve(REDIS_URL=redis_url), serve(REDIS_URL=redis_url)] * 2]
    for path in ("/quick/", *["/quick/check/"] * 3):  # all four must have asked within a few seconds
        for visitor in visitors:
            visitor.post(path)
    sent_to = {visitor.get("/quick/").headers["Location"] for visitor in visitors}
    assert sent_to == {Table.objects.get().get_absolute_url()}


@pytest.mark.parametrize("flags", [[], ["--dev"]])
def test_only_with_dev_does_a_changed_template_or_script_show_on_reload(embedded, closing, tmp_path, flags):
    checkout = tmp_path / "checkout"
    for folder in ("accounts", "baloot_site", "engine", "games", "moderation", "static", "templates"):
        shutil.copytree(Path(__file__).parents[2] / folder, checkout / folder)
    guest = Visitor(
        closing.enter_context(Server([sys.executable, "-m", "baloot_site", *flags], checkout, **embedded))
    )
    table = guest.new_table("friends")
    script = re.search(r'"(/static/\w+/chat/main.js)"', guest.get(table).text)[1]
    assert guest.get(script).status == 200
    changed = [
        "templates/games/table/invite.html",
        "templates/games/panels/waiting.html",
        "templates/jinja2/games/panels/status.html",
        "games/chat/static/chat/main.js",
    ]
    for name in changed:
        (checkout / name).write_text(f"<{name}>")
    shown = guest.get(table).text + guest.get(script).text
    assert [f"<{name}>" in shown for name in changed] == [bool(flags)] * 4
