from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games.play.modes import Casual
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


@require_POST
def first_match(request: HttpRequest) -> HttpResponse:
    """By the lesson's rules. Nothing that the player has chosen before is changed."""
    player = new_host(request)
    with transaction.atomic():
        table = open_table(Casual, {0: player.pk}, level=player.preferences.get("level", "easy"))
        matches.start(table.pk, player.pk)
    return redirect(table)
