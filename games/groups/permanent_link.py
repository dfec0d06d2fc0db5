"""Who has a majlis's permanent link, and what it shows between evenings."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.guests import current_player, ensure_player
from engine.rules import SEATS
from games.core.declined import Declined
from games.core.links import invitation
from games.core.loading import load_table
from games.core.modes import mode_of
from games.core.places import waits_behind
from games.core.stored import load_rules
from games.models import Table
from games.play.views import SEAT_CHANGES, table_page, take_seat
from games.screen.scene import PLACES

from .evenings import evening_is_over, give_up_other_seats, open_evening, tables_in_play
from .line import wait_in_line
from .membership import is_member, welcome
from .models import Group
from .overview import about_group
from .plans import plan_of
from .roster import claims_for

COOKIE = "majlis"


def lead_to(table: Table, group: Group) -> HttpResponse:
    """The cookie tells the table that this visitor came by the permanent link. Nothing is stored for it."""
    response, secure = redirect(table), settings.SESSION_COOKIE_SECURE
    path = table.get_absolute_url()
    response.set_cookie(COOKIE, group.slug, path=path, secure=secure, httponly=True, samesite="Lax")
    return response


def has_permanent_link(request: HttpRequest, table: Table) -> bool:
    player = current_player(request)
    if player and mode_of(table).keeps_out(table, player.pk):
        return False
    return request.COOKIES.get(COOKIE) == table.at_group.group.slug or bool(
        player and is_member(table, player.pk)
    )


def table_or_new_evening(request: HttpRequest, table: Table) -> HttpResponse:
    group, player = table.at_group.group, current_player(request)
    invited = has_permanent_link(request, table)
    player_id = player.pk if player else None
    if evening_is_over(table, player_id):
        if invited and tables_in_play(group, player_id):
            return redirect(group)
        return new_evening_page(request, group, table, invited=invited)
    link = invitation(request, group.get_absolute_url()) if invited else {}
    known = group.members.filter(player=player, is_visitor=False, claims=None, same_as=None)
    is_unknown = player is not None and not player.named and known.exists()
    return table_page(
        request,
        table,
        about=group.name,
        is_member=invited,
        group=group if invited else None,
        is_unknown=is_unknown,
        plan=plan_of(group, player_id) if invited else None,
        claims=claims_for(group, player),
        **link,
    )


def sit_at(request: HttpRequest, table: Table) -> HttpResponse:
    player = current_player(request)
    player_id = player.pk if player else None
    if has_permanent_link(request, table):
        return sit_this_evening(request, table.at_group.group, table)
    if not table.was_public:
        if evening_is_over(table, player_id) and tables_in_play(table.at_group.group, player_id):
            return redirect(table)  # one table's link opens no other
        return _sit_or_wait(request, open_evening(table.at_group.group, player_id, table))
    return redirect(table) if evening_is_over(table, player_id) else _sit_or_wait(request, table)


def sit_this_evening(request: HttpRequest, group: Group, wanted: Table | None = None) -> HttpResponse:
    """For someone who has the permanent link."""
    player = current_player(request)
    table = open_evening(group, player.pk if player else None, wanted)
    response = _sit_or_wait(request, table, invited=True)
    if player := current_player(request):
        welcome(table.pk, player.pk)
    return response


def _sit_or_wait(request: HttpRequest, table: Table, *, invited: bool = False) -> HttpResponse:
    """Where there is a line, or no seat is named, this joins the line, which gives out the free seats."""
    player, info = current_player(request), load_table(table.pk).table
    if waits_behind(info, player.pk if player else None) or "any" in request.POST:
        return join_line(request, table, invited=invited)
    try:
        if player:
            give_up_other_seats(table, player.pk)
    except Declined as declined:
        messages.error(request, str(declined.reason))
        return redirect(table)
    return take_seat(request, table)


def join_line(request: HttpRequest, table: Table, *, invited: bool) -> HttpResponse:
    player = ensure_player(request)
    SEAT_CHANGES.spend(player.pk)
    try:
        give_up_other_seats(table, player.pk)
        wait_in_line(table.pk, player.pk, invited=invited)
    except Declined as declined:
        messages.error(request, str(declined.reason))
    return redirect(table)


def new_evening_page(
    request: HttpRequest, group: Group, table: Table | None, *, invited: bool
) -> HttpResponse:
    """Four free seats. The evening begins only when one is taken, since chat apps fetch links unasked."""
    context: dict[str, object] = {"name": group.name, "chairs": zip(SEATS, PLACES, strict=True)}
    context["free_play"] = load_rules(group.rules).free_play
    context["ends_a_match"] = table and table.match and not table.match.finished_at
    if invited:
        context |= invitation(request, group.get_absolute_url())
        context |= {"action": reverse("sit_in_group", args=[group.slug]), **about_group(request, group)}
    elif table and not table.was_public:
        context["action"] = reverse("sit", args=[table.slug])
    else:
        return render(request, "play/join.html", {"bad_link": True}, status=404)
    return render(request, "groups/new_evening.html", context)
