"""Answers a form that is too large, a page asked for too often, and a new table when there is no room."""

import logging

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.log import log_response

from accounts.limits import TooOften
from games.core.capacity import Full

log = logging.getLogger(__name__)


class TurningAwayMiddleware(MiddlewareMixin):
    # It is the last, so all the others run in its thread too, and none goes to the event loop and back.
    async_capable = False

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            request.body, request.GET, request.POST  # noqa: B018 - each checks its limit as it is first read
        except (RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent):
            context = {
                "page_to_translate": "/",
                "kibibytes": settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024,
                "fields": settings.DATA_UPLOAD_MAX_NUMBER_FIELDS,
            }
            return render(request, "413.html", context, status=413)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        context = {"page_to_translate": "/"} if request.method == "POST" else {}  # it may take only posts
        if isinstance(error, TooOften):
            return render(request, "429.html", context, status=429)
        if not isinstance(error, Full):
            return None
        response = render(request, "503.html", context, status=503)
        response["Retry-After"] = 60
        log_response("At capacity", response=response, request=request, level="info")  # or it is an error
        return response


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """A tunnel that hides its address from the site looks like another site's form."""
    is_elsewhere = reason.startswith(("Origin checking failed", "Referer checking failed"))
    if is_elsewhere:
        log.warning(
            "A form came from an address that is not the site's. If it is yours, set BALOOT_URL to it."
        )
    return render(
        request, "403_csrf.html", {"is_elsewhere": is_elsewhere, "page_to_translate": "/"}, status=403
    )
