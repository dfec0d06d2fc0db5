"""One of several workers on a port. It sends each table's sockets to the one worker that the table falls to.

That only saves work: any worker can serve any table, as it does when the other's inbox is full.
"""

import re
import socket
import zlib
from contextlib import suppress
from typing import Any

from daphne.server import twisted_loop
from twisted.internet import reactor

from .overrides.server import Site
from .supervisor import Assignment

_TABLE = re.compile(rb"GET /t/([^/ ]+)/")
_LONGEST_HEAD = 64 * 1024  # above what Twisted takes


class WorkerSite(Site):
    _is_stopping = False

    def __init__(self, application: Any, assignment: Assignment) -> None:
        super().__init__(application, ["the supervisor's listener"])
        self.endpoints.clear()  # daphne insists on one, but cannot adopt a listener for IPv6
        self._assignment = assignment
        self.ready_callable = self._adopt

    def upgrade(self, connection: socket.socket, head: bytes) -> None:
        outboxes, table = self._assignment.outboxes, _TABLE.match(head)
        number = zlib.crc32(table[1]) % len(outboxes) if table else self._assignment.number
        if number != self._assignment.number or self._is_stopping:
            with suppress(OSError):
                socket.send_fds(outboxes[number], [head], [connection.fileno()])
                connection.close()
                return
        super().upgrade(connection, head)

    async def wind_down(self) -> None:
        self._is_stopping = True
        twisted_loop.remove_reader(self._assignment.inbox)
        self._assignment.listener.close()
        await super().wind_down()

    def _adopt(self) -> None:
        ours = self._assignment
        for each in (ours.listener, ours.inbox, *ours.outboxes):
            each.setblocking(False)
        self.listen_success(
            reactor.adoptStreamPort(ours.listener.fileno(), ours.listener.family, self.http_factory)
        )
        twisted_loop.add_reader(ours.inbox, self._take_socket)
        twisted_loop.add_reader(ours.supervisor.fileno(), self._end_with_supervisor)

    def _take_socket(self) -> None:
        with suppress(BlockingIOError):  # during a release, two workers read each inbox
            head, descriptors, *_rest = socket.recv_fds(self._assignment.inbox, _LONGEST_HEAD, 1)
            for descriptor in descriptors:
                super().upgrade(socket.socket(fileno=descriptor), head)

    def _end_with_supervisor(self) -> None:
        twisted_loop.remove_reader(self._assignment.supervisor.fileno())
        self.stop()
