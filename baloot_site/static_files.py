"""Serves static files from memory, compressed, straight from where they are installed.

WhiteNoise and its kin compress only what `collectstatic` has written to disk, a step that a
one-command, possibly read-only install does without.

On a slow link each request costs a round trip, so files of one folder can be asked for together:
css/base,cards.css is css/base.css followed by css/cards.css.
"""

import gzip
import mimetypes
import re
from functools import lru_cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import async_only_middleware

from .security import Handler

# Named here because Python takes the rest from the operating system, which may lack or mistake these.
_TEXT = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_BINARY = {".woff2": "font/woff2", ".webp": "image/webp"}
_FOR_GOOD = "public, max-age=31536000, immutable"  # STATIC_URL changes with the content


@async_only_middleware
def static_files(get_response: Handler) -> Handler:
    async def middleware(request: HttpRequest) -> HttpResponse:
        # A page that was opened before an upgrade still asks for its card art under the old address.
        address, is_static = re.subn("^/static/[0-9a-f]{8}/", settings.STATIC_URL, request.path)
        paths = _named_by(address, _files()) if is_static else ()
        if not paths or request.method not in ("GET", "HEAD"):
            return await get_response(request)
        path = paths[0]
        zipped = path.suffix in _TEXT and "gzip" in request.headers.get("Accept-Encoding", "")
        body = _read(paths, zipped)
        headers = {
            "Content-Type": (_TEXT | _BINARY).get(path.suffix)
            or mimetypes.guess_type(path)[0]
            or "text/plain",
            "Content-Length": str(len(body)),
            "Cache-Control": "no-store" if settings.BALOOT_DEV or address != request.path else _FOR_GOOD,
            "Vary": "Accept-Encoding",
            "X-Content-Type-Options": "nosniff",
        }
        return HttpResponse(body, headers=headers | ({"Content-Encoding": "gzip"} if zipped else {}))

    return middleware


@lru_cache(maxsize=0 if settings.BALOOT_DEV else 1)
def _files() -> dict[str, Path]:
    return {
        settings.STATIC_URL + Path(name).as_posix(): Path(storage.path(name))
        for finder in reversed(list(finders.get_finders()))  # the first finder wins
        for name, storage in finder.list([])
    }


def _named_by(address: str, files: dict[str, Path]) -> tuple[Path, ...]:
    """One file, several stylesheets or scripts that are each named once, or none."""
    if address in files:
        return (files[address],)
    folder, _, name = address.rpartition("/")
    stems, _, kind = name.rpartition(".")
    parts = [f"{folder}/{stem}.{kind}" for stem in stems.split(",")]
    if kind in ("css", "js") and len(files.keys() & parts) == len(parts):
        return tuple(files[part] for part in parts)
    return ()


@lru_cache(maxsize=0 if settings.BALOOT_DEV else 256)
def _read(paths: tuple[Path, ...], zipped: bool) -> bytes:
    body = b"\n".join(path.read_bytes() for path in paths)
    return gzip.compress(body) if zipped else body
