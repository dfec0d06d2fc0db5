"""Answers a socket's address when the request for it has come as plain HTTP."""

import logging

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse

log = logging.getLogger(__name__)


def no_socket(request: HttpRequest) -> HttpResponse:
    """A browser's own try is a GET. A page that cannot connect asks with HEAD, to tell its player why."""
    key = "no-socket"
    is_often = not cache.add(key, True, 5) or request.method == "GET"  # one HEAD may follow any restart
    if is_often and cache.add(f"{key}-logged", True, 600):
        log.warning("Pages arrive, but their WebSockets do not. Does your proxy pass the Upgrade header?")
    return HttpResponse(status=426, headers={"Cache-Control": "no-store"})
