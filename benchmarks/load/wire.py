"""A browser's WebSocket and its HTTP, at a fraction of a library's cost. They reach loopback only."""

import asyncio
import re
import socket
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

TEXT, CLOSE, PING, PONG = 1, 8, 9, 10
_COMPRESSED, _MASK = 0x40, b"\x37\xfa\x21\x3d"

# An agent that began with Mozilla would have to name the release that drew its page.
_HEADERS = (
    "Host: 127.0.0.1:{port}\r\nOrigin: http://127.0.0.1:{port}\r\nCookie: {cookie}\r\n"
    "User-Agent: Crowd/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Mobile Safari\r\n"
    "Accept-Encoding: gzip, deflate, br, zstd\r\nAccept-Language: ar,en-US;q=0.9,en;q=0.8\r\n"
)
_UPGRADE = (
    "Connection: Upgrade\r\nPragma: no-cache\r\nCache-Control: no-cache\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
    "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n\r\n"
)


@lru_cache(256)
def frame(kind: int, payload: bytes, compress: bool = False) -> bytes:
    """Chrome compresses every message, however short."""
    if compress:
        stream = zlib.compressobj(1, zlib.DEFLATED, -9, 1)
        payload = (stream.compress(payload) + stream.flush(zlib.Z_SYNC_FLUSH))[:-4]
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    masked = int.from_bytes(payload) ^ int.from_bytes((_MASK * size)[:size])
    return bytes([0x80 | _COMPRESSED * compress | kind]) + length + _MASK + masked.to_bytes(size)


class Wire:
    """One socket. `closed` is given the close code, unless it was this end that let go."""

    def __init__(
        self, port: int, path: str, cookie: str, heard: Callable[[bytes], None], closed: Callable[[int], None]
    ) -> None:
        self.heard, self.closed, self.is_open = heard, closed, False
        self._loop, self._socket, self._unread = asyncio.get_running_loop(), socket.socket(), b""
        self._socket.setblocking(False)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._socket.connect_ex(("127.0.0.1", port))
        request = f"GET {path} HTTP/1.1\r\n{_HEADERS.format(port=port, cookie=cookie)}{_UPGRADE}"
        self._loop.add_writer(self._socket.fileno(), self._ask, request.encode())

    def send(self, text: str) -> None:
        self._write(frame(TEXT, text.encode(), self._compresses))

    def close(self, code: int = 1001) -> None:
        """The server is left a moment to answer, as a browser leaves it."""
        if self.is_open:
            self._write(frame(CLOSE, code.to_bytes(2)))
        self.fall_silent(1 if self.is_open else 0)

    def fall_silent(self, seconds: float) -> None:
        """Nothing more is read or sent, and the connection stays open for so long."""
        self._loop.remove_reader(self._socket.fileno())
        self._loop.remove_writer(self._socket.fileno())
        self.is_open = False
        self._loop.call_later(seconds, self._socket.close)

    def _write(self, data: bytes) -> None:
        with suppress(OSError):  # reading will find that out
            self._socket.send(data)

    def _ask(self, request: bytes) -> None:
        self._loop.remove_writer(self._socket.fileno())
        self._write(request)
        self._loop.add_reader(self._socket.fileno(), self._read)

    def _read(self) -> None:
        try:
            data = self._socket.recv(65536)
        except OSError:
            data = b""
        if not data:
            self._end(1006)
            return
        self._unread += data
        if not self.is_open and b"\r\n\r\n" in self._unread:
            answer, _, self._unread = self._unread.partition(b"\r\n\r\n")
            if not answer.startswith(b"HTTP/1.1 101"):
                self._end(1006)
                return
            self.is_open, self._compresses = True, b"permessage-deflate" in answer
            self._stream = None if b"server_no_context_takeover" in answer else zlib.decompressobj(-15)
        while self.is_open and len(data := self._unread) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (data[1] if start == 2 else int.from_bytes(data[2:start]))
            if len(data) < end:
                break
            self._unread = data[end:]
            self._take(data[0], data[start:end])

    def _take(self, head: int, payload: bytes) -> None:
        if head & _COMPRESSED:
            payload = (self._stream or zlib.decompressobj(-15)).decompress(payload + b"\0\0\xff\xff")
        if (kind := head & 15) == TEXT:
            self.heard(payload)
        elif kind == PING:
            self._write(frame(PONG, payload))
        elif kind == CLOSE:
            self._write(frame(CLOSE, payload[:2]))
            self._end(int.from_bytes(payload[:2]))

    def _end(self, code: int) -> None:
        self.fall_silent(0)
        self.closed(code)


class Answer(NamedTuple):
    status: int  # 0 if none came
    location: str


class Browser:
    """It keeps its cookies, and the last form's token."""

    PATIENCE = 30  # seconds

    def __init__(self, port: int, cookie: str = "") -> None:
        self.port, self._token = port, ""
        self._cookies = dict(re.findall(r"(\w+)=(\w+)", cookie))

    @property
    def cookie(self) -> str:
        return "; ".join(map("=".join, self._cookies.items()))

    async def get(self, path: str, headers: str = "") -> Answer:
        return await self._ask(f"GET {path}", headers, "")

    async def post(self, path: str, form: str = "") -> Answer:
        body = f"csrfmiddlewaretoken={self._token}&{form}"
        headers = f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n"
        return await self._ask(f"POST {path}", headers, body)

    async def _ask(self, what: str, headers: str, body: str) -> Answer:
        headers += _HEADERS.format(port=self.port, cookie=self.cookie)
        answer = await self._exchange(f"{what} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n{body}".encode())
        head, _, page = answer.partition(b"\r\n\r\n")
        head = head.decode("latin-1")
        self._cookies |= re.findall(r"(?i)set-cookie: (\w+)=(\w+)", head)
        if "chunked" in head.lower():
            page = _unchunked(page)
        if "content-encoding: gzip" in head.lower():
            page = zlib.decompressobj(31).decompress(page)
        if token := re.search(rb'name="csrfmiddlewaretoken" value="(\w+)"', page):
            self._token = token[1].decode()
        return Answer(int(head[9:12] or 0), "".join(re.findall(r"(?i)\nlocation: (\S+)", head)))

    async def _exchange(self, request: bytes) -> bytes:
        with suppress(OSError):
            async with asyncio.timeout(self.PATIENCE):
                reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
                try:
                    writer.write(request)
                    return await reader.read()
                finally:
                    writer.close()
        return b""


def _unchunked(body: bytes) -> bytes:
    whole = b""
    while body:
        line, _, body = body.partition(b"\r\n")
        size = int(line, 16)
        whole, body = whole + body[:size], body[size + 2 :]
    return whole
