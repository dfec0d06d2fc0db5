from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts.guests import current_player
from accounts.models import Player
from engine.rules import team_of
from games.core.modes import mode_of
from games.groups.models import GROUP_MODE, Group
from games.models import Table
from games.tables import setup

MOST_LISTED = 200  # of each kind
IN_SIGHT = 2  # of each kind; the rest are folded away


class Unfinished(NamedTuple):
    table: Table
    is_practice: bool
    us: int
    them: int


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context: dict[str, object] = {
        "rules": setup.preferred_rules(player),
        "level": setup.preferred_level(player),
    }
    if player:
        mine = Group.objects.filter(members__player=player, members__is_visitor=False)
        groups, tables = list(mine.order_by("-members__pk")[:MOST_LISTED]), _unfinished(player)
        context |= {"tables": tables[:IN_SIGHT], "more_tables": tables[IN_SIGHT:]}
        context |= {"groups": groups[:IN_SIGHT], "more_groups": groups[IN_SIGHT:]}
    return render(request, "home/home.html", context)


def _unfinished(player: Player) -> list[Unfinished]:
    """Running matches, and tables that have lately been waiting for one."""
    is_running = Q(table__match__isnull=False, table__match__finished_at=None)
    is_fresh = Q(table__active_at__gt=timezone.now() - timedelta(hours=1))
    has_company = Q(table__code__isnull=False) | Q(table__was_public=True)
    waits = is_fresh & has_company & ~Q(table__mode=GROUP_MODE)  # those are listed as groups
    seats = player.seats.filter(is_running | waits).select_related("table__match")
    found = []
    for seat in seats.order_by("-table__changed_at")[:MOST_LISTED]:
        table, team, mode = seat.table, team_of(seat.number), mode_of(seat.table)
        score = (table.match.score_0, table.match.score_1) if table.match else (0, 0)
        if mode.is_resumable(table):
            found.append(Unfinished(table, not mode.counts_in_stats, score[team], score[1 - team]))
    return found
