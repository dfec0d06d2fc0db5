"""The pages that send an invitation, and answer one."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import current_player
from accounts.models import Player
from games.core import online
from games.core.declined import Declined
from games.core.loading import load_table
from games.core.places import free_seats
from games.lobby import queue
from games.models import Table
from games.play.modes import Casual
from games.tables import hosting, seating, setup
from games.tables.opening import new_host, open_table

from . import invitations
from .friendship import standing_with
from .models import Invitation
from .statuses import friends_list


@require_POST
def invite(request: HttpRequest, slug: str) -> HttpResponse:
    """To the `table` that is named, `as` a partner in a quick match, or else to a waiting table."""
    friend, me = get_object_or_404(Player, slug=slug), current_player(request)
    if me is None:
        return redirect("friends")
    named = request.POST.get("table", "")
    table = _own_table(me, named) if named else None
    try:
        invitations.check_may_invite(me, friend)
        if request.POST.get("as") == "partner":
            invitations.invite(me, friend, party=queue.party_for(me, setup.preferred_rules(me).preset))
            _say_invited(request, friend)
            return redirect("quick_match")
        if table and table.host_id == me.pk and not table.allows_newcomers:
            hosting.allow_newcomers(table.pk, me.pk, True)
        table = table or invitations.waiting_table_of(me, friend)
        table = table or open_table(
            Casual, {0: new_host(request).pk}, with_code=True, **setup.preferred_setup(me)
        )
        invitations.invite(me, friend, table)
    except Declined as declined:
        messages.error(request, str(declined.reason))
        return redirect("friends_at", named) if named else redirect("friends")
    if named:
        return redirect("friends_at", named)
    _say_invited(request, friend)
    return redirect(table)


@require_POST
def watch(request: HttpRequest, slug: str) -> HttpResponse:
    """Someone who plays alone has given nobody their table's link, so here it opens no seat."""
    me = current_player(request)
    table = next((one.watch for one in friends_list(me) if one.player.slug == slug), None) if me else None
    is_alone = table and not (table.public or load_table(table.pk).table.expects_company)
    if table and is_alone and not Invitation.objects.filter(table=table).exists():
        hosting.allow_newcomers(table.pk, table.host_id, False)
    return redirect(table or "friends")


@never_cache
def invitation(request: HttpRequest, slug: str) -> HttpResponse:
    """The one from this friend. A notification leads here, and posting accepts it."""
    me = current_player(request)
    fresh = invitations.invitations_to(me.pk) if me else []
    found = next((one for one in fresh if one.inviter.slug == slug), None)
    if found and request.method == "POST" and "decline" in request.GET:
        found.delete()
        online.alert([found.player_id])
        return redirect("friends")
    if not (me and found and invitations.stands(found)):
        return render(request, "friends/invitation.html", status=410)
    if request.method != "POST":
        return render(request, "friends/invitation.html", {"invitation": found})
    try:
        _accept(found, me)
    except Declined as declined:
        messages.error(request, str(declined.reason))
        return redirect(found.table or queue.running_match(me) or "friends")
    return redirect(found.table or "quick_match")


@never_cache
def friends_at(request: HttpRequest, slug: str) -> HttpResponse:
    """For a dialog at a table: the people there to ask, and the friends to invite."""
    if (me := current_player(request)) is None:
        raise Http404
    table = _own_table(me, slug)
    state = load_table(table.pk)
    people = Player.objects.filter(seats__table=table).exclude(pk=me.pk).order_by("seats__number")
    context = {
        "table": table,
        "people": [person for person in people if standing_with(me, person) != "friends"],
        "friends": [one for one in friends_list(me) if one.player.pk not in state.table.players],
        "invited": set(Invitation.objects.filter(inviter=me, table=table).values_list("player", flat=True)),
        "has_room": bool(free_seats(state, None))
        or (table.host_id == me.pk and not state.table.among_people),
    }
    return render(request, "friends/at_table.html", context)


def _say_invited(request: HttpRequest, friend: Player) -> None:
    messages.success(request, _("%(name)s is invited.") % {"name": f"\u2068{friend.name}\u2069"})


def _own_table(player: Player, slug: str) -> Table:
    return get_object_or_404(Table, slug=slug if slug.isalnum() else "", seats__player=player)


def _accept(invitation: Invitation, player: Player) -> None:
    if invitation.table_id is None:
        queue.join_party(player, invitation.party)
    elif (seat := invitations.seat_for(invitation.table_id, invitation.inviter_id, player.pk)) is not None:
        seating.sit(invitation.table_id, player.pk, seat)
    Invitation.objects.filter(pk=invitation.pk).delete()
    online.alert([player.pk])
