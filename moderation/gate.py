"""Keeps a banned player out of every page that is not named here. Sockets go by `player_id_from`."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from accounts.guests import current_player

from .models import Act

#: Their account and their data, and what is no part of playing.
OPEN = (
    "/me/", "/accounts/", "/language/", "/how-to-play/", "/about/", "/privacy/",
    "/healthz", "/offline/", "/worker.js", "/app.webmanifest", "/favicon.ico",
)  # fmt: skip


class BanMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        player = None if request.path_info.startswith(OPEN) else current_player(request)
        if player is None or not player.is_banned:
            return None
        if request.path_info.startswith("/admin/") and player.user and player.user.is_superuser:
            return None  # or nobody might be left to lift it
        if "HX-Request" in request.headers:
            return HttpResponse(status=204, headers={"HX-Refresh": "true"})
        ban = player.sanctions.filter(kind=Act.BAN, lifted_at=None).order_by("until").last()
        response = render(request, "moderation/banned.html", {"ban": ban}, status=403)
        add_never_cache_headers(response)
        return response
