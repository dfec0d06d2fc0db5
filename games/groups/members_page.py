"""A majlis's members, with what each of them and its hosts may do."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.guests import current_player
from accounts.names import marks_for
from games.core.state import Person

from . import roster
from .forms import NameForm
from .models import Group, Member


@never_cache
def members(request: HttpRequest, slug: str) -> HttpResponse:
    group, player = get_object_or_404(Group, slug=slug), current_player(request)
    me = group.members.filter(player=player, is_visitor=False).first()
    if me is None:
        return render(request, "groups/members_only.html", status=403)
    is_host, wish = roster.is_host(me), request.POST.get("do", "")
    form = NameForm(player, request.POST if wish == "rename" else None, initial={"name": group.name})
    if wish == "leave":
        roster.leave(me)
        return redirect("home")
    if wish and not is_host:
        messages.error(request, _("Only the host can do that."))
    elif wish == "delete":
        roster.delete(group)
        return redirect("home")
    elif form.is_valid():
        Group.objects.filter(pk=group.pk).update(name=form.cleaned_data["name"])
        messages.success(request, _("Saved."))
    elif other := next((one for one in _others(me) if wish.partition(":")[2] == str(one.pk)), None):
        (roster.remove if wish.startswith("remove:") else roster.let_back)(other)
    if request.method == "POST" and not form.errors:
        return redirect(request.path)
    shown = [one for one in _others(me) if is_host or not one.is_removed]
    context = {"group": group, "form": form, "is_host": is_host, "rows": _rows([me, *shown])}
    return render(request, "groups/members.html", context, status=422 if form.errors else 200)


def _others(me: Member) -> list[Member]:
    """Each person once, and without the evening's visitors."""
    first = me.group.members.filter(same_as=None).exclude(is_visitor=True, is_removed=False)
    return list(
        first.exclude(pk=me.same_as_id or me.pk).select_related("player").order_by("is_removed", "pk")
    )


def _rows(listed: list[Member]) -> list[tuple[Member, Person]]:
    marks = marks_for({one.player_id: one.player.name for one in listed})
    return [
        (one, Person(0, one.player.name, one.player.avatar, marks.get(one.player_id, ""))) for one in listed
    ]
