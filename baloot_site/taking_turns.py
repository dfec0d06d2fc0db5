"""Serves each browser one page at a time, so that one that asks for many cannot slow everyone else."""

import asyncio
from typing import Any
from weakref import WeakValueDictionary

from django.conf import settings

from .security import Application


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
