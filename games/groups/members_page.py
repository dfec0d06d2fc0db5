"""A majlis's members, with what each of them and its hosts may do."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.guests import current_player

from . import roster
from .forms import NameForm
from .models import Group, Member
from .periods import start_season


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
    elif wish == "new-season":
        start_season(group)
        return redirect("standings", slug)
    elif form.is_valid():
        Group.objects.filter(pk=group.pk).update(name=form.cleaned_data["name"])
        messages.success(request, _("Saved."))
    elif wish:
        _change_roster(me, request.POST)
    if request.method == "POST" and not form.errors:
        return redirect(request.path)
    own, joined = me.same_as_id or me.pk, group.members.exclude(same_as=None).select_related("player")
    rows = [
        (one, person, [entry.player.name for entry in joined if entry.same_as_id == one.pk])
        for one, person in sorted(roster.people_of(group), key=lambda row: row[0].pk != own)
        if is_host or not one.is_removed
    ]
    context = {"group": group, "form": form, "is_host": is_host, "rows": rows}
    return render(request, "groups/members.html", context, status=422 if form.errors else 200)


def _change_roster(host: Member, form: QueryDict) -> None:
    listed = {str(one.pk): one for one, _person in roster.people_of(host.group)}
    wish, _colon, key = form.get("do", "").partition(":")
    if wish == "join":
        key = form.get("entry", "")
    if (member := listed.get(key)) is None:
        return
    first = member.claims if wish == "confirm" else listed.get(form.get("first", ""))
    acts: dict[str, Callable[[Member], None]] = {
        "let-back": roster.let_back,
        "turn-down": roster.turn_down,
        "separate": roster.separate,
        "host": lambda member: roster.make_host(member, host),
    }
    if wish in acts:
        acts[wish](member)
    elif wish == "remove" and not member.entries().filter(pk=host.pk).exists():
        roster.remove(member)
    elif wish in ("join", "confirm") and first:
        roster.join(member, first)
