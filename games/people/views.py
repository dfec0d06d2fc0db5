from allauth.socialaccount.models import SocialAccount
from django.contrib import auth, messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.addresses import addresses_of
from accounts.guests import current_player, guest_set_aside
from accounts.limits import Limit

from .export import export, parts_of
from .forms import deletion_form
from .leaving import erase

DOWNLOADS = Limit("downloads", most=30, seconds=3600)  # a player


@never_cache
def my_account(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    guest = guest_set_aside(request)
    context = {
        "guest": guest if guest and guest.has_history() else None,
        "google": SocialAccount.objects.filter(user=player.user) if player and player.user else [],
        "address": addresses_of(player.user)[0] if player and player.user else None,
        "parts": parts_of(player).page_range if player else [],
        "redirect_field_value": request.GET.get("next", ""),  # allauth checks it before following it
    }
    return render(request, "people/account.html", context)


@never_cache
def download(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        return redirect("my_account")
    DOWNLOADS.spend(player.pk)
    data = export(player, request.GET.get("part"))
    headers = {"Content-Disposition": f'attachment; filename="baloot-data-{data["part"]}.json"'}
    return JsonResponse(data, headers=headers, json_dumps_params={"ensure_ascii": False})


@never_cache
def delete(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        return redirect("my_account")
    form = deletion_form(player, request.POST if request.method == "POST" else None)
    if player.user and form.is_valid():
        try:
            player.user.check_not_last_superuser()
        except ValidationError as refusal:
            form.add_error(None, refusal)
    if not form.is_valid():
        return render(request, "people/delete.html", {"form": form}, status=422 if form.errors else 200)
    erase(player)
    auth.logout(request)
    messages.info(request, _("Your name and your data are deleted."))
    return redirect("home")
