from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts.guests import current_player
from accounts.models import Player
from engine.rules import team_of
from games.core.modes import mode_of
from games.groups.models import Group
from games.groups.modes import GroupMode
from games.tables import setup

MOST_GROUPS_SHOWN = 6


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context: dict[str, object] = {
        "rules": setup.preferred_rules(player),
        "level": setup.preferred_level(player),
    }
    if player:
        groups = Group.objects.filter(members__player=player, members__is_visitor=False)
        groups = groups.order_by("-members__pk")[:MOST_GROUPS_SHOWN]
        context |= {"unfinished": _unfinished(player), "groups": groups}
    return render(request, "home/home.html", context)


def _unfinished(player: Player) -> list[dict[str, object]]:
    seats = player.seats.filter(table__match__finished_at=None).select_related("table__match")
    seats = seats.exclude(table__match=None, table__mode=GroupMode.name)  # those are listed as groups
    seats = seats.exclude(table__match=None, table__active_at__lt=timezone.now() - timedelta(hours=1))
    found = []
    for seat in seats.order_by("-table__changed_at")[:2]:
        match, team = seat.table.match, team_of(seat.number)
        score = (match.score_0, match.score_1) if match else (0, 0)
        practice = not mode_of(seat.table).counts_in_stats
        found.append({"table": seat.table, "practice": practice, "us": score[team], "them": score[1 - team]})
    return found
