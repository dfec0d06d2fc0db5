"""A WebSocket for daphne, whose frames the `websockets` library reads and writes.

daphne's own uses autobahn, which takes several times as long to open, and leaves cycles when it closes.
"""

import asyncio
import socket
import time
import zlib
from contextlib import suppress
from typing import Any, cast
from urllib.parse import unquote

from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

#: Far above any real message. The consumer explains smaller excesses; past this the socket is closed.
MAX_FRAME_BYTES = 64 * 1024
MAX_BACKLOG_BYTES = 256 * 1024  # in either direction

QUIET, PONG_TIMEOUT = 5.5, 4  # seconds of silence before a ping, and after it. A page in sight speaks sooner
QUIET_WITH_NO_TABLE = 40

_KERNEL_BUFFER = 64 * 1024  # which would otherwise grow to megabytes for a client that does not read
_MESSAGE_OVERHEAD = 300
_WORTH_COMPRESSING = 100
# An update is about 2 kB, so zlib's own sizes would clear 256 kB for each and gain nothing.
_DEFLATE = ServerPerMessageDeflateFactory(
    server_no_context_takeover=True,  # so that a message's size says nothing of the cards in earlier ones
    client_no_context_takeover=True,
    server_max_window_bits=11,
    client_max_window_bits=11,
    compress_settings={"level": zlib.Z_BEST_SPEED, "memLevel": 5},
)


class WebSocket(asyncio.Protocol):
    path = ""
    _queue: asyncio.Queue[dict[str, Any]] | None = None  # the application's, until it is told of the end
    _queued = 0
    _pinged_at = _closing_since = 0.0

    def __init__(self, server: Any, head: bytes) -> None:
        self._server, self._head = server, head
        # A page sets this cookie when it has seen compression fail.
        extensions = [] if b"uncompressed=1" in head else [_DEFLATE]
        self._frames = ServerProtocol(extensions=extensions, max_size=MAX_FRAME_BYTES)
        self._kind, self._message = Opcode.TEXT, b""

    # What asyncio calls

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        with suppress(OSError):  # it has been reset already
            set_option = transport.get_extra_info("socket").setsockopt
            set_option(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BUFFER)
            set_option(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._server.protocol_connected(self)
        self.data_received(self._head)

    def data_received(self, data: bytes) -> None:
        self._heard_at = time.monotonic()
        self._frames.receive_data(data)
        for event in self._frames.events_received():
            if isinstance(event, Request):
                self._begin(event)
            elif isinstance(event, Frame) and event.opcode in DATA_OPCODES:
                self._take(event)
        self._flush()

    def connection_lost(self, error: Exception | None) -> None:
        self._end()
        self._server.protocol_disconnected(self)
        self._frames.parser.close()  # these refer to their owner
        self._frames.parser_exc = self._frames.handshake_exc = None

    # What daphne calls

    def handle_reply(self, message: dict[str, Any]) -> None:
        if message["type"] == "websocket.send":
            self._send(message["text"].encode())
        elif message["type"] == "websocket.close":
            self.close(message.get("code") or CloseCode.NORMAL_CLOSURE)
        elif message["type"] == "websocket.accept" and self._queue:
            self._frames.send_response(self._response)
            self._flush()

    def handle_exception(self, exception: Exception) -> None:
        self.close(CloseCode.INTERNAL_ERROR)

    def check_timeouts(self) -> None:
        """Browsers answer pings even from a background tab, so a silent socket is a dead one."""
        now = time.monotonic()
        if self._closing_since or self._pinged_at > self._heard_at:
            if now - (self._closing_since or self._pinged_at) > PONG_TIMEOUT:
                self._transport.abort()
        elif now - self._heard_at > (QUIET_WITH_NO_TABLE if self.path == "/socket/" else QUIET):
            self._pinged_at = now
            if self._frames.state is State.OPEN:
                self._frames.send_ping(b"")
                self._flush()

    def close(self, code: int) -> None:
        if self._queue is None:
            return
        if self._frames.state is State.CONNECTING:
            self._frames.send_response(self._frames.reject(403, "Access denied\n"))
        elif self._frames.state is State.OPEN:
            self._frames.send_close(code)
        self._closing_since = self._closing_since or time.monotonic()
        self._flush()

    def _begin(self, request: Request) -> None:
        self._response = self._frames.accept(request)
        if self._response.status_code != 101:
            self._frames.send_response(self._response)
            return
        path, _, query = request.path.partition("?")
        self.path = unquote(path)
        headers = [(name.lower(), value) for name, value in request.headers.raw_items() if "_" not in name]
        scope = {
            "type": "websocket",
            "path": self.path,
            "query_string": query.encode(),
            "headers": [(name.encode(), value.encode("latin-1")) for name, value in headers],
            "client": list(self._transport.get_extra_info("peername") or ())[:2],
        }
        self._queue = queue = self._server.create_application(self, scope)
        queue.put_nowait({"type": "websocket.connect"})

    def _take(self, frame: Frame) -> None:
        if frame.opcode is not Opcode.CONT:
            self._kind = frame.opcode
        self._message += frame.data
        if not (frame.fin and self._queue):
            return
        message, self._message = self._message, b""
        self._queued = (self._queued if self._queue.qsize() else 0) + len(message) + _MESSAGE_OVERHEAD
        if self._queued > MAX_BACKLOG_BYTES:
            self._transport.abort()
            return
        try:
            content = {"text": message.decode()} if self._kind is Opcode.TEXT else {"bytes": message}
        except UnicodeDecodeError:
            self._frames.fail(CloseCode.INVALID_DATA)
        else:
            self._queue.put_nowait({"type": "websocket.receive", **content})

    def _send(self, message: bytes) -> None:
        if self._frames.state is State.OPEN:  # nothing may follow a closing frame
            extensions = self._frames.extensions if len(message) >= _WORTH_COMPRESSING else None
            self._write(Frame(Opcode.TEXT, message).serialize(mask=False, extensions=extensions))

    def _flush(self) -> None:
        for data in self._frames.data_to_send():
            if data:
                self._write(data)
            elif not self._transport.is_closing():  # it has no more to say
                self._closing_since = self._closing_since or time.monotonic()
                self._transport.write_eof()
                self._end()

    def _write(self, data: bytes) -> None:
        if self._transport.get_write_buffer_size() > MAX_BACKLOG_BYTES:
            self._transport.abort()
        elif not self._transport.is_closing():
            self._transport.write(data)

    def _end(self) -> None:
        if queue := self._queue:
            self._queue = None
            queue.put_nowait({"type": "websocket.disconnect", "code": CloseCode.ABNORMAL_CLOSURE})
