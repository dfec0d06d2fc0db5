"""Pages for when the site itself cannot do what was asked."""

import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import get_language, get_language_bidi

from games.live.capacity import Full

log = logging.getLogger(__name__)


class TroubleMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            log.error("The database could not serve a page: %r", error)
        elif not isinstance(error, Full):
            return None
        # Without the request, whose context would ask the database who is there.
        language = {"LANGUAGE_CODE": get_language(), "LANGUAGE_BIDI": get_language_bidi()}
        page = render_to_string("503.html", {"full": isinstance(error, Full), **language})
        return HttpResponse(page, status=503, headers={"Retry-After": "60"})
