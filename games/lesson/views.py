from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.tables import matches
from games.tables.opening import new_host, open_table

from .modes import Lesson


def lesson(request: HttpRequest) -> HttpResponse:
    """Says what the game is. Posting deals the first hand."""
    if request.method != "POST":
        return render(request, "lesson/start.html")
    player = new_host(request)
    with transaction.atomic():
        table = open_table(Lesson, {0: player.pk}, speed="slow", level="easy")
        matches.start(table.pk, player.pk)
    return redirect(table)
