"""A socket to the site inside this process. The site runs only while a test waits on one."""

import asyncio
from contextlib import suppress

from baloot_site.asgi import application

from .tab import PATIENCE


class Closed(Exception):
    """Its argument is the close code, or None if the socket was never accepted."""


class LocalSocket:
    def __init__(self, run, path, query="", **headers):
        self._run = run
        self._to_site, self._from_site = asyncio.Queue(), asyncio.Queue()
        headers = {"host": "testserver", "origin": "http://testserver"} | headers
        scope = {
            "type": "websocket",
            "path": path,
            "query_string": query.encode(),
            "headers": [(name.encode(), value.encode()) for name, value in headers.items() if value],
        }
        self._to_site.put_nowait({"type": "websocket.connect"})
        self._site = run(self._start(scope))
        if run(self._next(PATIENCE))["type"] != "websocket.accept":
            self.close()
            raise Closed(None)

    def send(self, message):
        kind = "text" if isinstance(message, str) else "bytes"
        self._to_site.put_nowait({"type": "websocket.receive", kind: message})

    def recv(self, timeout):
        event = self._run(self._next(timeout))
        if event["type"] == "websocket.close":
            self.close()
            raise Closed(event["code"])
        return event["text"]

    def close(self):
        self._to_site.put_nowait({"type": "websocket.disconnect", "code": 1000})
        self._run(asyncio.wait_for(self._site, PATIENCE))

    async def _start(self, scope):
        return asyncio.create_task(application(scope, self._to_site.get, self._from_site.put))

    async def _next(self, timeout):
        event = asyncio.create_task(self._from_site.get())
        await asyncio.wait([event, self._site], timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
        if event.done():
            return event.result()
        event.cancel()
        with suppress(asyncio.InvalidStateError):
            self._site.result()  # raises whatever ended the consumer
        raise TimeoutError("the table sent nothing")
