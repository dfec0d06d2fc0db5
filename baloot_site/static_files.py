"""Serves static files from memory, compressed, straight from where they are installed.

WhiteNoise and its kin compress only what `collectstatic` has written to disk, a step that a
one-command, possibly read-only install does without.
"""

import gzip
import mimetypes
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import async_only_middleware

from .security import Handler

# Named here because Python takes the rest from the operating system, which may lack or mistake these.
_TEXT = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_BINARY = {".woff2": "font/woff2", ".webp": "image/webp"}


@async_only_middleware
def static_files(get_response: Handler) -> Handler:
    files = {
        settings.STATIC_URL + Path(name).as_posix(): Path(storage.path(name))
        for finder in reversed(list(finders.get_finders()))  # the first finder wins
        for name, storage in finder.list([])
    }

    async def middleware(request: HttpRequest) -> HttpResponse:
        path = files.get(request.path)
        if path is None or request.method not in ("GET", "HEAD"):
            return await get_response(request)
        zipped = path.suffix in _TEXT and "gzip" in request.headers.get("Accept-Encoding", "")
        body = _read(path, zipped)
        headers = {
            "Content-Type": (_TEXT | _BINARY).get(path.suffix)
            or mimetypes.guess_type(path)[0]
            or "text/plain",
            "Content-Length": str(len(body)),
            "Cache-Control": "public, max-age=31536000, immutable",  # STATIC_URL changes with the content
            "Vary": "Accept-Encoding",
            "X-Content-Type-Options": "nosniff",
        }
        return HttpResponse(body, headers=headers | ({"Content-Encoding": "gzip"} if zipped else {}))

    return middleware


@cache
def _read(path: Path, zipped: bool) -> bytes:
    return gzip.compress(path.read_bytes()) if zipped else path.read_bytes()
