"""Answers any page that is asked for too often, or that would make a table when there is no room for one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.log import log_response

from accounts.limits import TooOften
from games.live.capacity import Full


class TurningAwayMiddleware(MiddlewareMixin):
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
