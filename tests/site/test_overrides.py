"""baloot_site/overrides and accounts/prepared.py rely on these. If one changes, read it and pin it anew."""

import inspect
from hashlib import sha256
from pkgutil import resolve_name

import pytest

PINNED = {
    "daphne.server:Server.run": "447c6bd4",
    "daphne.server:Server.listen_success": "0aa2ef7d",
    "daphne.server:Server.create_application": "f1e300b4",
    "daphne.server:Server.handle_reply": "9d9dbaea",
    "daphne.server:Server.application_checker": "ccb68834",
    "daphne.server:Server.kill_all_applications": "4e1618c6",
    "daphne.server:Server.timeout_checker": "6b70373a",
    "daphne.http_protocol:WebRequest.process": "e9babd1c",
    "daphne.http_protocol:HTTPFactory.buildProtocol": "35e878a6",
    "twisted.web.http:Request.handleContentChunk": "6e942756",
    "twisted.internet.tcp:Connection.connectionLost": "dd7a9a87",
    "django.db.models.query:ModelIterable.__iter__": "c2a744b8",
    "channels.layers:InMemoryChannelLayer.group_send": "693c3172",
    "channels.layers:InMemoryChannelLayer.receive": "e615f8ae",
    "channels.layers:InMemoryChannelLayer._clean_expired": "604032da",
    "channels.consumer:AsyncConsumer.__call__": "e5223872",
}


@pytest.mark.parametrize("name", PINNED)
def test_the_library_is_as_it_was_when_we_overrode_it(name):
    assert sha256(inspect.getsource(resolve_name(name)).encode()).hexdigest()[:8] == PINNED[name]
