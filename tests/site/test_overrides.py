"""baloot_site/overrides replaces or relies on these. When one changes, read it again, then pin it anew."""

import inspect
from hashlib import sha256
from pkgutil import resolve_name

import pytest

PINNED = {
    "daphne.server:Server.listen_success": "0aa2ef7d",
    "daphne.server:Server.timeout_checker": "6b70373a",
    "daphne.http_protocol:WebRequest.process": "e9babd1c",
    "daphne.http_protocol:HTTPFactory.buildProtocol": "35e878a6",
    "daphne.ws_protocol:WebSocketProtocol.check_timeouts": "0e2ee681",
    "daphne.ws_protocol:WebSocketProtocol.onMessage": "826cc86d",
    "daphne.ws_protocol:WebSocketProtocol.onOpen": "6be06658",
    "daphne.ws_protocol:WebSocketProtocol.serverSend": "345f2133",
    "twisted.web.http:Request.handleContentChunk": "6e942756",
    "twisted.internet.abstract:FileDescriptor.write": "3e46c97f",
    "autobahn.websocket.protocol:WebSocketProtocol.sendData": "5dcca425",
    "autobahn.websocket.compress_deflate:PerMessageDeflate.start_decompress_message": "67b5236a",
    "channels.layers:InMemoryChannelLayer.group_send": "693c3172",
    "channels.layers:InMemoryChannelLayer.receive": "e615f8ae",
    "channels.layers:InMemoryChannelLayer._clean_expired": "604032da",
    "channels.consumer:AsyncConsumer.__call__": "e5223872",
}


@pytest.mark.parametrize("name", PINNED)
def test_the_library_is_as_it_was_when_we_overrode_it(name):
    assert sha256(inspect.getsource(resolve_name(name)).encode()).hexdigest()[:8] == PINNED[name]
