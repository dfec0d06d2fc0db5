"""daphne's connections, with a bound on what any one client can make the server hold."""

import socket
import time
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from .compression import deflated, forget_message

#: Far above any real message. The consumer explains smaller excesses; past this the socket is closed.
MAX_FRAME_BYTES = 64 * 1024
MAX_BACKLOG_BYTES = 256 * 1024  # in either direction
MAX_BODY_BYTES = 100 * 1024 * 1024  # a smaller excess is read to its end, or its refusal could not be shown

QUIET, PONG_TIMEOUT = 4, 5  # seconds of silence before a ping, and after it
QUIET_WITH_NO_TABLE = 40

_KERNEL_BUFFER = 64 * 1024  # which would otherwise grow to megabytes for a client that does not read
_MESSAGE_OVERHEAD = 300
_WORTH_COMPRESSING = 100
_COMPRESSED = 4  # a frame's first reserved bit


class Socket(WebSocketProtocol):  # type: ignore[misc]
    closed = 0  # since garbage was last collected: each leaves cycles behind
    _queued = 0
    _heard_at = _pinged_at = 0.0

    def dataReceived(self, data: bytes) -> None:
        self._heard_at = time.monotonic()
        super().dataReceived(data)

    def check_timeouts(self) -> None:
        """Browsers answer pings even from a background tab, so a silent socket is a dead one.

        daphne's own pings would each set a timer, and take no notice of the last one's answer.
        """
        now = time.monotonic()
        if self.state != self.STATE_OPEN:
            super().check_timeouts()
        elif self._pinged_at > self._heard_at:
            if now - self._pinged_at > PONG_TIMEOUT:
                self.dropConnection(abort=True)
        elif now - self._heard_at > (QUIET_WITH_NO_TABLE if self.path == b"/socket/" else QUIET):
            self._pinged_at = now
            self.sendPing()

    def onConnect(self, request: Any) -> Any:
        if "uncompressed=1" in request.headers.get("cookie", ""):  # its page has seen compression fail
            self.perMessageCompressionAccept = lambda offers: None
        return super().onConnect(request)

    def onOpen(self) -> None:
        self.transport.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BUFFER)

    def onClose(self, *how: object) -> None:
        Socket.closed += 1
        super().onClose(*how)

    def onMessage(self, payload: bytes, is_binary: bool) -> None:
        self._queued = (
            (self._queued if self.application_queue.qsize() else 0) + len(payload) + _MESSAGE_OVERHEAD
        )
        if self._queued > MAX_BACKLOG_BYTES:
            self.dropConnection(abort=True)
        else:
            super().onMessage(payload, is_binary)
        forget_message(self._perMessageCompress)

    def serverSend(self, content: str, binary: bool = False) -> None:
        if self.state != self.STATE_OPEN:  # nothing may follow a closing frame
            return
        message, agreed = content.encode(), self._perMessageCompress
        if agreed and len(message) >= _WORTH_COMPRESSING:
            self.sendFrame(self.MESSAGE_TYPE_TEXT, deflated(message, agreed), rsv=_COMPRESSED)
        else:
            self.sendFrame(self.MESSAGE_TYPE_TEXT, message)

    def sendData(self, data: bytes, *options: Any) -> None:
        """Writes at once if it can. Twisted would wait a turn of the loop, at three system calls."""
        transport = self.transport
        backlog = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
        if backlog > MAX_BACKLOG_BYTES:
            self.dropConnection(abort=True)
        elif backlog or not transport.connected:
            transport.write(data)
        else:
            written = transport.writeSomeData(data)
            transport.write(data[written:] if isinstance(written, int) else data)  # or it is an error


class Request(WebRequest):  # type: ignore[misc]
    _received = 0

    def process(self) -> Any:
        self.requestHeaders.removeHeader(b"Daphne-Root-Path")  # daphne fails on one that is not ASCII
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
