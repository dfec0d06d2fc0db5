"""Answers any page that would make a table, when this process has no room for one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from games.live.capacity import Full


class FullMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Full):
            return None
        response = render(request, "503.html", status=503)
        response["Retry-After"] = 60
        return response
