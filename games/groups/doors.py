"""Who has a majlis's permanent link, and what it shows between evenings."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.guests import current_player
from engine.rules import SEATS
from games.models import Group, Table
from games.screen.scene import PLACES
from games.stats import group_standings
from games.tables.links import invitation

COOKIE = "majlis"


def lead_to(table: Table, group: Group) -> HttpResponse:
    """The cookie tells the table that this visitor came by the permanent link. Nothing is stored for it."""
    response, secure = redirect(table), settings.SESSION_COOKIE_SECURE
    path = table.get_absolute_url()
    response.set_cookie(COOKIE, group.slug, path=path, secure=secure, httponly=True, samesite="Lax")
    return response


def has_permanent_link(request: HttpRequest, table: Table) -> bool:
    if table.group is None:
        return False
    members = table.group.members.filter(player=current_player(request), visiting=False)
    return request.COOKIES.get(COOKIE) == table.group.slug or members.exists()


def new_evening_page(
    request: HttpRequest, group: Group, table: Table | None, *, is_member: bool
) -> HttpResponse:
    """Four free seats. The evening begins only when one is taken, since chat apps fetch links unasked."""
    context: dict[str, object] = {"name": group.name, "chairs": zip(SEATS, PLACES, strict=True)}
    context["ends_a_match"] = table and table.match and not table.match.finished_at
    if is_member:
        context |= invitation(request, group.get_absolute_url())
        context |= {"action": reverse("sit_in_group", args=[group.slug]), "standings": group_standings(group)}
    elif table and not table.was_public:
        context["action"] = reverse("sit", args=[table.slug])
    else:
        return render(request, "games/join.html", {"bad_link": True}, status=404)
    return render(request, "groups/new_evening.html", context)
