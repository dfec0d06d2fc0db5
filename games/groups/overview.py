"""The group's own page: its tables, its plan and its standings."""

from django.db.models import Prefetch, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.guests import current_player
from games.core.links import invitation, picture_link, public_link
from games.core.state import Person, bot_face
from games.models import Seat, Table
from games.pictures.drawing import picture

from .evenings import tables_in_play
from .line import line_at
from .models import Group
from .periods import period_named, periods_of
from .plans import plan_of
from .roster import claims_for, refuse_removed
from .standings import group_standings

IN_A_PICTURE = 8


@never_cache
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    """htmx asks for one `part`: the tables every few seconds, and the rest for a waiting room."""
    group = get_object_or_404(Group, slug=slug)
    refuse_removed(group, current_player(request))
    if "HX-Request" not in request.headers:
        return overview_page(request, group)
    if request.GET.get("part") == "tables":
        return render(request, "groups/tables.html", _tables(request, group))
    return render(request, "groups/below_seats.html", about_group(request, group))


def overview_page(request: HttpRequest, group: Group) -> HttpResponse:
    context = (
        about_group(request, group) | _tables(request, group) | invitation(request, group.get_absolute_url())
    )
    return render(request, "groups/overview.html", context | {"stay": True})


def about_group(request: HttpRequest, group: Group) -> dict[str, object]:
    player, periods = current_player(request), periods_of(group)
    player_id, period = player.pk if player else None, period_named(request.GET.get("period", ""), periods)
    member = group.members.filter(player=player, is_visitor=False).first()
    standings = group_standings(group, period, player_id)
    context = {
        "group": group,
        "is_member": member is not None,
        "claims": claims_for(group, player),
        "is_unknown": not (player and player.named)
        and not (member and (member.claims_id or member.same_as_id)),
        "plan": plan_of(group, player_id),
        "periods": periods,
        "period": period,
        "standings": standings,
    }
    if period.day and standings.players:
        context["picture"] = picture_link(
            request, reverse("evening_picture", args=[group.slug]), period=period.key
        )
        context["evening_link"] = public_link(
            request, f"{reverse('standings', args=[group.slug])}?period={period.key}"
        )
    return context


def evening_picture(request: HttpRequest, slug: str) -> HttpResponse:
    group = get_object_or_404(Group, slug=slug)
    refuse_removed(group, current_player(request))
    periods = periods_of(group)
    period = period_named(request.GET.get("period", periods[0].key), periods)
    rows = group_standings(group, period).players[:IN_A_PICTURE]
    places = [(row, place // 4, 250 + 74 * (place % 4)) for place, row in enumerate(rows)]
    return picture(request, "groups/evening.svg", {"name": group.name, "day": period.day, "places": places})


def _tables(request: HttpRequest, group: Group) -> dict[str, object]:
    player = current_player(request)
    tables = tables_in_play(group, player.pk if player else None)
    prefetch_related_objects(tables, Prefetch("seats", Seat.objects.select_related("player")))
    line = list(line_at(tables[0]).select_related("player")) if tables else []
    own = next(
        (table for table in tables for seat in table.seats.all() if player and seat.player == player), None
    )
    return {
        "group": group,
        "tables": [(table, _teams(table)) for table in tables],
        "line": line,
        "own_table": own or (tables[0] if any(member.player == player for member in line) else None),
        "plan": plan_of(group, player.pk if player else None),
    }


def _teams(table: Table) -> list[tuple[list[Person | None], int | None]]:
    def person(seat: Seat) -> Person | None:
        if seat.player:
            return Person(seat.number, seat.player.name, seat.player.avatar)
        return Person(seat.number, "", bot_face(seat.number)) if table.match else None

    people = [person(seat) for seat in table.seats.all()]
    score = (table.match.score_0, table.match.score_1) if table.match else (None, None)
    return [(people[team::2], score[team]) for team in (0, 1)]
