"""Keeps other sites out of our pages and our sockets."""

from collections.abc import Awaitable, Callable
from typing import Any

from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host
from django.utils.decorators import async_only_middleware

Handler = Callable[[HttpRequest], Awaitable[HttpResponse]]
Application = Callable[[Any, Any, Any], Awaitable[None]]

POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; object-src 'none'; frame-ancestors 'none'"
)


@async_only_middleware
def content_security_policy(get_response: Handler) -> Handler:
    async def middleware(request: HttpRequest) -> HttpResponse:
        response = await get_response(request)
        response.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


def same_origin_only(application: Application) -> Application:
    """Refuses sockets opened by another site's page.

    Channels' own validator compares the origin with ALLOWED_HOSTS, which is "*" on a home network.
    """

    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        await (application if _is_from_us(scope) else WebsocketDenier.as_asgi())(scope, receive, send)

    return guarded


def _is_from_us(scope: Any) -> bool:
    headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
    origin, host = headers.get(b"origin"), headers.get(b"host", "")
    ours = {settings.BALOOT_URL} - {""}
    if validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        ours |= {f"http://{host}", f"https://{host}"}
    return origin in ours
