from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from engine.rules import CLASSIC
from games.models import Practice
from games.stored import dump_rules
from games.tables import matches, setup
from games.tables.changing import changing
from games.tables.opening import new_host


def lesson(request: HttpRequest) -> HttpResponse:
    """Says what the game is. Posting deals the first hand."""
    if request.method != "POST":
        return render(request, "lesson/start.html")
    player = new_host(request)
    with transaction.atomic(), changing(setup.create_table(player, alone=True).pk) as table:
        table.rules, table.speed, table.level, table.watchable = dump_rules(CLASSIC), "slow", "easy", False
        matches.begin_match(table, practice=Practice.LESSON)
    return redirect(table)
