"""Who a newcomer is: their name, or the member that they say they already are."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.forms import IdentityForm
from accounts.guests import current_player
from accounts.models import Player
from accounts.views import RENAMES

from .models import Group
from .roster import join_by_link, people_of, refuse_removed


def name_if_given(request: HttpRequest, player: Player) -> None:
    """One that is refused is explained, and the rest of the form goes on."""
    if not request.POST.get("name", "").strip():
        return
    form = IdentityForm(player, request.POST)
    if not form.is_valid():
        messages.error(request, str(next(iter(form.errors.values()))[0]))
        return
    RENAMES.spend(player.pk)
    player.named = True  # even if they have kept the one that they were given
    player.rename(form.cleaned_data["name"])


@never_cache
def who(request: HttpRequest, slug: str) -> HttpResponse:
    """Posting gives a `name`, or names the `member` whom a host is asked to join this one to."""
    group, player = get_object_or_404(Group, slug=slug), current_player(request)
    refuse_removed(group, player)
    people = [
        (one, person) for one, person in people_of(group) if not one.is_removed and one.player != player
    ]
    if request.method != "POST":
        return render(request, "groups/who.html", {"group": group, "people": people})
    me = join_by_link(request, group)
    if claimed := next((one for one, _person in people if str(one.pk) == request.POST.get("member")), None):
        group.members.filter(pk=me.pk, same_as=None).update(claims=claimed)
        messages.success(request, _("A host will confirm it. You can play meanwhile."))
    else:
        name_if_given(request, me.player)
    return redirect(group)
