"""A form that is sent twice is carried out once, and the second request gets the first one's redirect.

Each page has its own CSRF token, so the same token, address and fields mean the same tap. The cookies are no
guide, since a first visitor has none and a sign-in changes them.
"""

import asyncio
import re
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core.cache import cache
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from .security import Application

REMEMBERED = 5  # seconds after the answer
LONGEST_ANSWER = 15  # seconds, after which the first request is taken to have died

View = Callable[[HttpRequest], HttpResponse]


def once(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not (token := _token_of(request)):
            return get_response(request)
        page, form = _digest(token), _digest(request.get_full_path().encode() + b" " + request.body)
        while not cache.add(f"answering:{page}", True, LONGEST_ANSWER):
            time.sleep(0.05)
        try:
            last_form, response = cache.get(f"answered:{page}", ("", None))
            if last_form != form:
                response = get_response(request)
                is_done = response.status_code in (302, 303)
                cache.set(f"answered:{page}", (form, response) if is_done else ("", None), REMEMBERED)
            return response  # type: ignore[no-any-return]
        finally:
            cache.delete(f"answering:{page}")

    return middleware


def finishing_posts(application: Application) -> Application:
    """A second tap makes the browser hang up on the first. Django would stop it, and keep no answer."""

    async def middleware(scope: Any, receive: Any, send: Any) -> None:
        has_body = False

        async def receive_body() -> Any:
            nonlocal has_body
            if has_body:
                await asyncio.Future()  # Django cancels this wait once it has answered
            message = await receive()
            has_body = not message.get("more_body")
            return message

        await application(scope, receive_body if scope["method"] == "POST" else receive, send)

    return middleware


def _token_of(request: HttpRequest) -> bytes | None:
    with suppress(RequestDataTooBig):  # which a later middleware explains
        if request.method == "POST" and (found := re.search(rb"csrfmiddlewaretoken=(\w{64})", request.body)):
            return found[1]
    return None


def _digest(secret: bytes) -> str:
    return salted_hmac("repeats", secret, algorithm="sha256").hexdigest()
