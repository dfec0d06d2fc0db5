"""Who has a majlis's permanent link, and what it shows between evenings."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.guests import current_player
from engine.rules import SEATS
from games.core.links import invitation
from games.models import Table
from games.play.views import table_page, take_seat
from games.screen.scene import PLACES

from .evenings import evening_is_over, open_evening
from .membership import is_member, welcome
from .models import Group
from .standings import group_standings

COOKIE = "majlis"


def lead_to(table: Table, group: Group) -> HttpResponse:
    """The cookie tells the table that this visitor came by the permanent link. Nothing is stored for it."""
    response, secure = redirect(table), settings.SESSION_COOKIE_SECURE
    path = table.get_absolute_url()
    response.set_cookie(COOKIE, group.slug, path=path, secure=secure, httponly=True, samesite="Lax")
    return response


def has_permanent_link(request: HttpRequest, table: Table) -> bool:
    player = current_player(request)
    return request.COOKIES.get(COOKIE) == table.at_group.group.slug or bool(
        player and is_member(table, player.pk)
    )


def table_or_new_evening(request: HttpRequest, table: Table) -> HttpResponse:
    group, player = table.at_group.group, current_player(request)
    invited = has_permanent_link(request, table)
    if evening_is_over(table, player.pk if player else None):
        return new_evening_page(request, group, table, invited=invited)
    link = invitation(request, group.get_absolute_url()) if invited else {}
    return table_page(request, table, about=group.name, is_member=invited, **link)


def sit_at(request: HttpRequest, table: Table) -> HttpResponse:
    player = current_player(request)
    player_id = player.pk if player else None
    if has_permanent_link(request, table):
        return sit_this_evening(request, table.at_group.group)
    if not table.was_public:
        return take_seat(request, open_evening(table.at_group.group, player_id))
    return redirect(table) if evening_is_over(table, player_id) else take_seat(request, table)


def sit_this_evening(request: HttpRequest, group: Group) -> HttpResponse:
    """For someone who has the permanent link."""
    player = current_player(request)
    table = open_evening(group, player.pk if player else None)
    response = take_seat(request, table)
    if player := current_player(request):
        welcome(table.pk, player.pk)
    return response


def new_evening_page(
    request: HttpRequest, group: Group, table: Table | None, *, invited: bool
) -> HttpResponse:
    """Four free seats. The evening begins only when one is taken, since chat apps fetch links unasked."""
    context: dict[str, object] = {"name": group.name, "chairs": zip(SEATS, PLACES, strict=True)}
    context["ends_a_match"] = table and table.match and not table.match.finished_at
    if invited:
        context |= invitation(request, group.get_absolute_url())
        context |= {"action": reverse("sit_in_group", args=[group.slug]), "standings": group_standings(group)}
    elif table and not table.was_public:
        context["action"] = reverse("sit", args=[table.slug])
    else:
        return render(request, "play/join.html", {"bad_link": True}, status=404)
    return render(request, "groups/new_evening.html", context)
