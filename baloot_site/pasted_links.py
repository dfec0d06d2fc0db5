"""Chat apps leave a link with the sentence's full stop, bracket or direction mark on its end."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin

_STRAY_END = re.compile(r"(/\w[\w/:-]*?)/?[^\w/-]+/?")


class PastedLinkMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_missing = response.status_code == 404 and request.method in ("GET", "HEAD")
        meant = _STRAY_END.fullmatch(request.path) if is_missing and len(request.path) < 300 else None
        return redirect(f"{meant[1]}/") if meant else response
