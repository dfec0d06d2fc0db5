"""What a request may say about where it came from. The site is always at the root of its host."""

from typing import Any

from .security import Application


def forwarded(application: Application) -> Application:
    async def middleware(scope: Any, receive: Any, send: Any) -> None:
        # daphne takes a root path from any client's header, and Django puts it before every link.
        await application(scope | {"root_path": ""}, receive, send)

    return middleware
