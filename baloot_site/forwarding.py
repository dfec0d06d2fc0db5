"""What a request may say about where it came from. The site is always at the root of its host."""

import logging
from functools import cache
from ipaddress import ip_address
from typing import Any

from django.conf import settings

from .security import Application

log = logging.getLogger(__name__)


def forwarded(application: Application) -> Application:
    async def middleware(scope: Any, receive: Any, send: Any) -> None:
        # daphne takes a root path from any client's header, and Django puts it before every link.
        await application(scope | {"root_path": "", "client": _client(scope)}, receive, send)

    return middleware


def _client(scope: Any) -> Any:
    """Behind the host's proxy, the address that it appended. Earlier ones are the client's own claim."""
    claims = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for")
    peer = scope.get("client")
    if not (claims and peer and settings.BALOOT_PROXY):
        return peer
    address = ip_address(peer[0])
    address = getattr(address, "ipv4_mapped", None) or address
    if any(address in network for network in settings.BALOOT_PROXY):
        return [claims.decode("latin-1").rpartition(",")[2].strip() or peer[0], peer[1]]
    _warn_once()
    return peer


@cache
def _warn_once() -> None:
    log.warning("X-Forwarded-For came from outside BALOOT_PROXY and was ignored. Is your proxy listed there?")
