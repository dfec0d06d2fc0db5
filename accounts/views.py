from typing import Any, cast

from allauth.account.views import EmailView, password_reset
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from . import ways_in as ways
from .forms import IdentityForm
from .guests import current_player, ensure_player, guest_set_aside, set_aside
from .limits import Limit
from .models import User
from .signing_in import claim

RENAMES = Limit("renames", most=60, seconds=600)


def own_page(address: str) -> str:
    """Where to go back to: this address if it is on the site, or else the home page."""
    return address if address.startswith("/") and url_has_allowed_host_and_scheme(address, None) else "/"


@never_cache
def identity(request: HttpRequest) -> HttpResponse:
    """Changes a player's name and avatar: on a page of its own, or through htmx inside a dialog."""
    in_dialog = "HX-Request" in request.headers
    back = own_page(request.GET.get("next", ""))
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


def forgot_password(request: HttpRequest) -> HttpResponse:
    response: HttpResponse = (
        password_reset(request) if settings.SENDS_MAIL else render(request, "accounts/no_mail.html")
    )
    return response


class Emails(EmailView):  # type: ignore[misc]
    def _action_send(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        """allauth says nothing when its limit keeps a letter back."""
        super()._action_send(request, *args, **kwargs)
        if not self._did_send_verification_email:
            messages.info(request, _("The last link still works. We send two a minute, and ten a day."))


@never_cache
def claim_guest(request: HttpRequest) -> HttpResponse:
    """Asks whoever has signed in whether this browser's guest is them."""
    guest, back = guest_set_aside(request), own_page(request.GET.get("next", ""))
    if guest is None or not isinstance(request.user, User):
        return redirect(back)
    if request.method != "POST":
        return render(request, "accounts/claim.html", {"guest": guest, "back": back})
    ensure_player(request)
    claim(guest.pk, request.user)
    set_aside(request, None)
    return redirect(back)


@never_cache
@login_required
def ways_in(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if request.method != "POST":
        return render(request, "accounts/ways_in.html", ways.ways_in(request, user))
    if "google" not in request.POST:
        ways.end_other_sessions(request, user)
        messages.info(request, _("Your other devices are signed out."))
    elif user.has_usable_password():
        for identity in SocialAccount.objects.filter(user=user):
            if identity.uid == request.POST["google"]:
                identity.delete()
    return redirect("ways_in")
