"""What one client, or too many, can do to a real server."""

import asyncio
import resource
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest
from websockets import ConnectionClosed
from websockets.asyncio.client import connect

from accounts.models import Player
from baloot_site.overrides.requests import MAX_BODY_BYTES
from games.core import capacity
from games.core.capacity import Load
from games.live import limits
from games.live.sockets import TRY_AGAIN
from games.models import Table
from games.tables.opening import NEW_TABLES_AT_ONCE
from tests.games.positions import table_of_four
from tests.support.local_socket import Closed
from tests.support.page import cards_in
from tests.support.server import Server
from tests.support.tab import PATIENCE
from tests.support.visitor import Visitor


def test_clients_that_never_read_or_send_without_end_are_cut_off_and_the_table_plays_on(serve, closing):
    server = serve()
    guest = Visitor(server)
    table = guest.new_table("bots")
    tab = guest.open(table, closing)

    async def never_read():
        """Each ping earns a pong of the same size, which has nowhere to go."""
        raw = socket.socket()
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        raw.connect(("127.0.0.1", server.port))
        deaf = await connect(**guest.socket_options(table), sock=raw)
        deaf.transport.pause_reading()
        for _ in range(20_000):  # 50 MB at most
            if deaf.transport.is_closing():
                return True
            deaf.transport.write((b"\x89\xfd\0\0\0\0" + bytes(125)) * 20)
            await asyncio.sleep(0.002 if deaf.transport.get_write_buffer_size() else 0)
        deaf.transport.abort()
        return False

    async def flood():
        async with connect(**guest.socket_options(table)) as flooder:
            flooder.transport.write(b"\x81\x84\0\0\0\0ping" * 100_000)
            with pytest.raises(ConnectionClosed):
                async for _ in flooder:
                    pass

    assert asyncio.run(never_read())
    asyncio.run(asyncio.wait_for(flood(), PATIENCE))

    upload = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    closing.callback(upload.close)
    with pytest.raises(ConnectionError):  # noqa: PT012 - it fails in one or the other
        upload.request("POST", "/play/", bytes(MAX_BODY_BYTES + 2**20))
        upload.getresponse()
    assert tab.play("sun") == ""
    assert "Traceback" not in server.log


def test_a_form_that_is_too_large_is_told_the_limit_and_logs_nothing(serve):
    guest = Visitor(server := serve(), "en")
    for form in ({"name": "a" * 100_000}, {"name": "a" * 2_000_000}, {"name": ["a"] * 2000}):
        answer = guest.post("/name/", **form)
        assert (answer.status, "up to 64 KiB" in answer.text) == (413, True)
    assert server.errors == []


def test_one_guest_gets_a_few_tables_at_once_and_others_still_get_theirs(serve):
    greedy = Visitor(server := serve())
    greedy.new_table("bots")
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda _: greedy.post("/play/", **{"with": "bots"}).status, range(40)))
    assert set(answers) == {302, 429}
    assert Table.objects.count() <= 2 * NEW_TABLES_AT_ONCE.most  # a minute may have turned meanwhile
    assert Visitor(server).new_table("bots")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's files")
def test_a_full_disk_refuses_the_move_with_a_message_and_loses_nothing(embedded, closing):
    server = closing.enter_context(Server(**embedded, BALOOT_PACE=0))
    guest = Visitor(server, "en")
    table = guest.new_table("bots")
    tab = guest.open(table, closing)
    assert tab.play("sun") == ""
    before = tab.seen, cards_in(tab.panels["hand"])

    room = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    assert "could not save" in tab.play(tab.moves[0])
    assert (tab.seen, cards_in(tab.panels["hand"])) == before
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
    card = tab.moves[0]
    assert tab.play(card) == ""

    server.kill()
    server.start()
    assert cards_in(guest.open(table, closing).panels["hand"]) == before[1] - {card}


@pytest.mark.parametrize("cause", ["count", "busy", "late"])
def test_past_its_capacity_the_site_turns_new_tables_away_and_keeps_the_others(
    open_tab, client_for, settings, monkeypatch, cause
):
    table = table_of_four()
    tab = open_tab(table, 0)
    if cause == "count":
        settings.BALOOT_MAX_TABLES = 1
    else:
        monkeypatch.setattr(capacity, "FEW_TABLES", 1)
        monkeypatch.setattr(Load, cause, 0.9)
    for address in ("/play/", "/quick/", "/lesson/"):
        answer = client_for().post(address)
        assert (answer.status_code, answer["Retry-After"]) == (503, "60")
        assert "Try again in a minute" in answer.text
        assert 'name="next" value="/"' in answer.text  # where the language switch leads
    assert (Table.objects.count(), Player.objects.count()) == (1, 4)
    assert client_for(table.host).get(table.get_absolute_url()).status_code == 200
    assert tab.play("sun") == ""


def test_a_players_sockets_are_counted_over_all_tables(open_tab, monkeypatch):
    monkeypatch.setattr(limits, "MOST_TABS", 2)
    table, other = table_of_four(), table_of_four()
    first, _ = open_tab(table, 0), open_tab(other, table.host)
    with pytest.raises(Closed, match=str(TRY_AGAIN)):
        open_tab(table, 0)
    first.close()
    assert open_tab(table, 0).play("sun") == ""
