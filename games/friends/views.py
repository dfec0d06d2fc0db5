"""The list of friends, and asking to be on one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from accounts.guests import current_player, ensure_player
from accounts.limits import Limit, client_address
from accounts.models import Player
from games.core.declined import Declined
from games.core.links import invitation

from . import friendship
from .models import Hidden
from .statuses import friends_list

CHANGES_FROM = Limit("friends-from", most=1000, seconds=3600)  # an address, since guests cost nothing


@never_cache
def friends(request: HttpRequest) -> HttpResponse:
    """Posting makes a visitor a guest, who then has a link. It also hides or shows a player."""
    if request.method == "POST":
        player = ensure_player(request)
        if request.POST.get("do") == "hide":
            Hidden.objects.get_or_create(player=player)
        elif request.POST.get("do") == "show":
            Hidden.objects.filter(player=player).delete()
        return redirect("friends")
    context: dict[str, object] = {}
    if me := current_player(request):
        context = invitation(request, reverse("friend", args=[me.slug])) | {
            "friends": friends_list(me),
            "requests": friendship.requests_to(me.pk),
            "suggestions": friendship.suggestions_for(me),
            "is_hidden": Hidden.objects.filter(player=me).exists(),
        }
    return render(
        request, "friends/lists.html" if "HX-Request" in request.headers else "friends/page.html", context
    )


@never_cache
def friend(request: HttpRequest, slug: str) -> HttpResponse:
    """A player's personal link. Posting asks or accepts, or with `do` declines or removes."""
    other, me = get_object_or_404(Player, slug=slug.lower()), current_player(request)
    if other == me:
        return redirect("friends")
    if request.method != "POST":
        return render(request, "friends/link.html", {"player": other})
    CHANGES_FROM.spend(client_address(request))
    me, wish = ensure_player(request), request.POST.get("do")
    try:
        if wish == "decline":
            friendship.decline(me, other)
        elif wish == "remove" and friendship.standing_with(me, other) in ("friends", "asked"):
            friendship.part(me.pk, other.pk)
        elif not wish:
            friendship.ask(me, other)
    except Declined as declined:
        messages.error(request, str(declined.reason))
    back = request.POST.get("next", "")
    return redirect(
        back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else "friends"
    )
