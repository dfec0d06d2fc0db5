"""Turns an SVG template into the PNG that a chat app shows beside a link."""

import subprocess
import sys
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from threading import Lock

from django.conf import settings
from django.core.cache import caches
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation

from accounts.limits import Limit, client_address

DRAWN_FOR = Limit("pictures", most=120, seconds=600)  # an address; cached ones are free
KEPT_FOR = 3600  # seconds, so that a deleted or changed name soon goes
_drawing = Lock()


def picture(request: HttpRequest, template: str, context: Mapping[str, object]) -> HttpResponse:
    """In the `language` that its address names, since whoever fetches it is no reader."""
    language = "en" if request.GET.get("language") == "en" else "ar"
    with translation.override(language):
        svg = render_to_string(template, {**context, "rtl": language == "ar"}).encode()
    cache, key = caches["pictures"], sha256(svg).hexdigest()
    if (png := cache.get(key)) is None:
        DRAWN_FOR.spend(client_address(request))
        if not connection.in_atomic_block:
            connection.close()  # or a queue here would hold the whole pool
        with _drawing:
            cache.set(key, png := cache.get(key) or _draw(svg), KEPT_FOR)
    return HttpResponse(
        png, content_type="image/png", headers={"Cache-Control": f"private, max-age={KEPT_FOR}"}
    )


def _draw(svg: bytes) -> bytes:
    """In a process of its own, since the renderer would hold the interpreter from every table."""
    command = [sys.executable, str(Path(__file__).with_name("rasterize.py")), str(settings.ASSETS / "static")]
    return subprocess.run(command, input=svg, capture_output=True, check=True, timeout=20).stdout
