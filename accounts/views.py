from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from .forms import IdentityForm
from .guests import current_player, ensure_player
from .limits import Limit, TooOften

RENAMES = Limit("renames", most=60, seconds=600)

View = Callable[..., HttpResponse]


def rate_limited(view: View) -> View:
    """Answers `TooOften` with a page that says so."""

    @wraps(view)
    def limited(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, **kwargs)
        except TooOften:
            return render(request, "429.html", status=429)

    return limited


@never_cache
@rate_limited
def identity(request: HttpRequest) -> HttpResponse:
    """Changes a player's name and avatar: on a page of its own, or through htmx inside a dialog."""
    in_dialog = "HX-Request" in request.headers
    back = request.GET.get("next", "")
    back = back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else "/"
    form = IdentityForm(current_player(request), request.POST if request.method == "POST" else None)
    if form.is_valid():
        _save(request, form)
        return HttpResponse(status=204, headers={"HX-Trigger": "saved"}) if in_dialog else redirect(back)
    template = "accounts/identity_form.html" if in_dialog else "accounts/identity.html"
    context = {"form": form, "in_dialog": in_dialog, "back": back}
    return render(request, template, context, status=422 if form.errors else 200)


def _save(request: HttpRequest, form: IdentityForm) -> None:
    player = ensure_player(request)
    RENAMES.spend(player.pk)
    player.rename(form.cleaned_data["name"], form.cleaned_data["avatar"])
