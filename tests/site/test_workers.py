"""`baloot --workers N`."""

import os
import re
import signal
import socket
import sys
import time
from http.client import HTTPConnection
from pathlib import Path

import pytest
from websockets import ConnectionClosed

from tests.support.server import Server
from tests.support.services import Postgres
from tests.support.tab import PATIENCE, play_a_hand
from tests.support.visitor import Visitor

from .test_server import start_four

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


def wait_until(is_so):
    deadline = time.monotonic() + 120
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def worker_of(tab, server):
    """The process that holds the server's end of the tab's socket."""
    ends = rf":{server.port:04X} \w+:{tab.socket.local_address[1]:04X} 01(?: +\S+){{5}} +(\d+)"
    inode, pid = re.search(ends, Path("/proc/net/tcp").read_text())[1], server.process.pid
    [worker] = [
        int(child)
        for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        if f"socket:[{inode}]" in {fd.resolve().name for fd in Path(f"/proc/{child}/fd").iterdir()}
    ]
    return worker


def idle_connection(server):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    connection.request("GET", "/healthz")
    connection.getresponse().read()
    return connection.sock


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_table_meets_in_one_worker_through_a_release_and_a_crash(service, redis_url, embedded, closing):
    settings = embedded | {"DATABASE_URL": service(Postgres).url, "REDIS_URL": redis_url}
    command = [sys.executable, "-m", "baloot_site", "--workers", "2"]
    server = closing.enter_context(Server(command, **settings, BALOOT_PACE=0, BALOOT_METRICS_TOKEN="token"))
    visitors, table, tabs = start_four([server] * 4, closing)
    tabs += [visitor.open(table, closing) for visitor in 2 * visitors]
    [old] = {worker_of(tab, server) for tab in tabs}
    scraper = Visitor(server, Authorization="Bearer token")
    assert all("baloot_sockets 12.0" in scraper.get("/metrics").text for _ in range(6))
    hands = [tab.panels["hand"] for tab in tabs[:4]]

    kept_alive = [closing.enter_context(idle_connection(server)) for _ in range(8)]  # as a proxy has
    server.process.send_signal(signal.SIGHUP)
    wait_until(lambda: "The new release is serving." in server.log)
    with pytest.raises(ConnectionClosed, match="1012"):
        tabs[0].until(lambda: False)
    assert [each.recv(1) for each in kept_alive] == [b""] * 8
    tabs = [visitor.open(table, closing) for visitor in visitors]
    [new] = {worker_of(tab, server) for tab in tabs}
    assert new != old
    assert [tab.panels["hand"] for tab in tabs] == hands

    os.kill(new, signal.SIGKILL)
    play_a_hand([visitor.open(table, closing) for visitor in visitors])
    assert server.errors == []

    server.kill()
    wait_until(lambda: not is_listening(server.port))  # its workers end with it


def test_workers_need_postgresql_and_redis(baloot):
    refused = baloot("--workers", "2")
    assert (refused.returncode, "DATABASE_URL" in refused.stderr) == (2, True)
    assert "from 1 to 64" in baloot("--workers", "0").stderr
