"""Answers a socket's address when the request for it has come as plain HTTP."""

import logging

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse

log = logging.getLogger(__name__)


def no_socket(request: HttpRequest) -> HttpResponse:
    """A browser's own try is a GET. A page that cannot connect asks with HEAD, and says if it did before."""
    if (request.method == "GET" or "again" in request.GET) and cache.add("no-socket", True, 600):
        log.warning("Pages arrive, but their WebSockets do not. Does your proxy pass the Upgrade header?")
    return HttpResponse(
        status=204 if request.method == "HEAD" else 426, headers={"Cache-Control": "no-store"}
    )
