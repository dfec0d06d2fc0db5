"""Someone in their first match of the short game may ask for the full rules."""

from contextlib import suppress

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.guests import current_player
from accounts.models import Player
from engine.rules import MAJLIS
from games.core.declined import Declined
from games.core.state import TableInfo
from games.core.stored import dump_rules
from games.models import Table
from games.tables import matches, rematches, seating, setup
from games.tables.locking import locked_table
from games.tables.opening import new_host, open_table

from .modes import Casual


def offers_full_rules(table: TableInfo, player: Player | None) -> bool:
    if not (player and table.host == player.pk and table.mode.name == Casual.name):
        return False
    earlier = player.participations.filter(match__mode=Casual.name).exclude(match__table=table.id)
    return table.rules.preset == "classic" and not earlier.exists()


@require_POST
def full_rules(request: HttpRequest, slug: str) -> HttpResponse:
    """Alone, a new match begins. With friends, the table goes back to its waiting room once it can."""
    player = current_player(request)
    table = Table.objects.filter(slug=slug, host=player, mode=Casual.name).first()
    if table is None or player is None:
        return redirect("home")
    setup.remember_rules(player, MAJLIS)
    if table.code or table.seats.exclude(player=None).count() > 1:
        with suppress(Declined), transaction.atomic():
            rematches.change_set_up(table.pk, player.pk)
            with locked_table(table.pk) as table:
                table.rules = dump_rules(MAJLIS)
        return redirect(table)
    new_host(request)
    with transaction.atomic():
        seating.leave(table.pk, player.pk)
        table = open_table(Casual, {0: player.pk}, **setup.preferred_setup(player))
        matches.start(table.pk, player.pk)
    return redirect(table)
