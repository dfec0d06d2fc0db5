"""The WebSocket protocol, on a transport that only takes notes."""

import asyncio
import gc
import weakref
from unittest.mock import Mock

import pytest
from websockets.frames import Close, Frame, Opcode

from baloot_site.overrides import websocket
from baloot_site.overrides.websocket import WebSocket

HEAD = (
    b"GET /t/a%62c/socket/?language=en HTTP/1.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
    b"X_Forwarded_For: smuggled\r\nCookie: name=\xe9\r\n\r\n"
)


class Peer:
    def __init__(self, head=HEAD):
        self.events, self.scopes, self.written = asyncio.Queue(), [], []
        self.transport = Mock(write=self.written.append, is_closing=bool, get_write_buffer_size=int)
        self.transport.get_extra_info = lambda name: ("::1", 9, 0, 0) if name == "peername" else Mock()
        self.socket = WebSocket(self, head)
        self.socket.connection_made(self.transport)
        self.socket.handle_reply({"type": "websocket.accept"})

    def protocol_connected(self, protocol):
        pass

    protocol_disconnected = protocol_connected

    def create_application(self, protocol, scope):
        self.scopes.append(scope)
        return self.events

    def send(self, *frames):
        for byte in b"".join(frame.serialize(mask=True) for frame in frames):
            self.socket.data_received(bytes([byte]))

    def heard(self):
        return [self.events.get_nowait() for _ in range(self.events.qsize())]


def test_the_application_gets_the_request_and_whole_messages():
    peer, word = Peer(), "بلوت".encode()
    [scope] = peer.scopes
    assert (scope["path"], scope["query_string"], scope["client"]) == (
        "/t/abc/socket/",
        b"language=en",
        ["::1", 9],
    )
    assert dict(scope["headers"])[b"cookie"] == b"name=\xe9"
    assert b"x_forwarded_for" not in dict(scope["headers"])
    peer.send(Frame(Opcode.TEXT, word[:3], fin=False), Frame(Opcode.PING, b"?"), Frame(Opcode.CONT, word[3:]))
    peer.send(Frame(Opcode.BINARY, b"\xff"))
    assert [event.get("text") or event.get("bytes") for event in peer.heard()] == [None, "بلوت", b"\xff"]
    assert peer.written[-1] == Frame(Opcode.PONG, b"?").serialize(mask=False)


@pytest.mark.parametrize(
    "frame",
    [Frame(Opcode.TEXT, b"\xff"), Frame(Opcode.CONT, b"a"), Frame(Opcode.CLOSE, Close(1001, "").serialize())],
)
def test_a_close_or_a_bad_frame_ends_the_application_once_and_nothing_more_is_sent(frame):
    peer = Peer()
    peer.send(frame, Frame(Opcode.TEXT, b"late"))
    peer.socket.handle_reply({"type": "websocket.send", "text": "pong"})
    peer.socket.handle_reply({"type": "websocket.close"})
    peer.socket.connection_lost(None)
    assert [event["type"] for event in peer.heard()] == ["websocket.connect", "websocket.disconnect"]
    assert [data[0] for data in peer.written[1:]] == [0x80 | Opcode.CLOSE]


def test_a_bad_handshake_reaches_no_application():
    peer = Peer(HEAD.replace(b"Version: 13", b"Version: 8"))
    assert (peer.scopes, peer.written[0][:12]) == ([], b"HTTP/1.1 400")


def test_a_silent_socket_is_pinged_and_then_dropped(monkeypatch):
    peer = Peer()
    monkeypatch.setattr(websocket, "QUIET", -1)
    peer.socket.check_timeouts()
    peer.socket.check_timeouts()
    assert peer.written[1:] == [Frame(Opcode.PING, b"").serialize(mask=False)]
    peer.transport.abort.assert_not_called()
    monkeypatch.setattr(websocket, "PONG_TIMEOUT", -1)
    peer.socket.check_timeouts()
    peer.transport.abort.assert_called_once()


@pytest.mark.parametrize("last", [Frame(Opcode.TEXT, b"ping"), Frame(Opcode.CONT, b"a")])
def test_a_closed_socket_is_freed_with_no_collection(last):
    gc.disable()
    try:
        peer = Peer()
        peer.send(last)
        peer.socket.connection_lost(None)
        gone = [weakref.ref(peer.socket), weakref.ref(peer.socket._frames)]
        del peer.socket
        assert [each() for each in gone] == [None, None]
    finally:
        gc.enable()
