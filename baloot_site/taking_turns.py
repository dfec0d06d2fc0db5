"""Pages take turns, so that neither one browser nor a crowd can slow the tables."""

import asyncio
from functools import cache
from typing import Any
from weakref import WeakValueDictionary

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.decorators import async_only_middleware
from django.utils.log import log_response

from games.core import metrics
from games.core.capacity import is_overloaded

from .security import Application, Handler

LONGEST_TURN = 0.25  # seconds, after which a slow page holds no other up
LONGEST_LINE = 20  # pages, past which only those who have played here may join it
LONGEST_WITH_LINK = 100  # or those who follow a link to a table, whose friends are waiting


def one_at_a_time(application: Application) -> Application:
    """Django gives every request a thread, and each thread takes the interpreter from the tables."""
    browsers: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()

    async def middleware(scope: Any, receive: Any, send: Any) -> None:
        if scope["path"].startswith(settings.STATIC_URL):
            await application(scope, receive, send)
            return
        browser = (scope.get("client") or [""])[0], dict(scope["headers"]).get(b"cookie")
        async with browsers.setdefault(browser, asyncio.Lock()):
            await application(scope, receive, send)

    return middleware


@async_only_middleware
def in_line_when_full(get_response: Handler) -> Handler:
    """An overloaded process serves one page at a time, and tells newcomers at once if the line is long."""
    turn, waiting = asyncio.Lock(), 0

    async def middleware(request: HttpRequest) -> HttpResponse:
        nonlocal waiting
        if not is_overloaded() or request.path == "/healthz":
            return await get_response(request)
        longest = LONGEST_WITH_LINK if request.path.startswith("/t/") else LONGEST_LINE
        if waiting >= longest and settings.SESSION_COOKIE_NAME not in request.COOKIES:
            metrics.turned_away.inc()
            page = _full_page(translation.get_language_from_request(request))
            full = HttpResponse(page, status=503, headers={"Retry-After": "60", "Cache-Control": "no-store"})
            log_response("At capacity", response=full, request=request, level="info")  # or it is an error
            return full
        waiting += 1
        try:
            async with turn:
                answer = asyncio.ensure_future(get_response(request))
                await asyncio.wait([answer], timeout=LONGEST_TURN)
        finally:
            waiting -= 1
        return await answer

    return middleware


@cache
def _full_page(language: str) -> str:
    with translation.override(language):
        return render_to_string(
            "503.html", {"LANGUAGE_CODE": language, "LANGUAGE_BIDI": translation.get_language_bidi()}
        )
