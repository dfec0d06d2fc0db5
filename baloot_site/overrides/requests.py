"""daphne's HTTP request, with a bound on what one client can make the server hold."""

import asyncio
import socket
from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings
from twisted.internet.error import ConnectionDone
from twisted.python.failure import Failure

MAX_BODY_BYTES = 100 * 1024 * 1024  # a smaller excess is read to its end, or its refusal could not be shown


class Request(WebRequest):  # type: ignore[misc]
    _received = 0

    def process(self) -> Any:
        self.requestHeaders.removeHeader(b"Daphne-Root-Path")  # daphne fails on one that is not ASCII
        if self.requestHeaders.getRawHeaders(b"Upgrade", [b""])[0].lower() == b"websocket":
            return self.server.upgrade(self._detach(), self._head())
        if self._received:  # a body that came in chunks has stated no length
            self.requestHeaders.setRawHeaders(b"Content-Length", [str(self._received)])
        return super().process()

    def handleContentChunk(self, data: bytes) -> None:
        """daphne stores a whole body before Django sees any of it. One that is too large is only counted."""
        self._received += len(data)
        if self._received > MAX_BODY_BYTES:
            self.transport.abortConnection()
        elif self._received <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            super().handleContentChunk(data)

    def _head(self) -> bytes:
        lines = [b" ".join((self.method, self.uri, self.clientproto))]
        lines += [name + b": " + one for name, each in self.requestHeaders.getAllRawHeaders() for one in each]
        return b"\r\n".join([*lines, b"", b""])

    def _detach(self) -> socket.socket:
        """Takes the connection from Twisted, which then takes it for closed and forgets it."""
        self.transport.stopReading()
        self.transport.stopWriting()
        reason = Failure(ConnectionDone())  # type: ignore[no-untyped-call]
        asyncio.get_running_loop().call_soon(self.transport.connectionLost, reason)
        return socket.socket(fileno=self.transport.socket.detach())
