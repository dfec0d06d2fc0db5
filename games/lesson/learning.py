"""The list of lessons, and the pages of the short ones."""

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.guests import current_player, ensure_player
from games.play.modes import Casual
from games.tables import matches
from games.tables.opening import new_host, open_table

from .short_lessons import LESSONS


@never_cache
def learn(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    done = set(player.lessons_done.values_list("lesson", flat=True)) if player else set()
    return render(request, "lesson/learn.html", {"lessons": LESSONS.items(), "done": done})


def short_lesson(request: HttpRequest, name: str) -> HttpResponse:
    """Posting leads to the next one, or to a match in which to try it. Right answers mark it as done."""
    if (lesson := LESSONS.get(name)) is None:
        raise Http404
    later = list(LESSONS)[list(LESSONS).index(name) + 1 :]
    if request.method != "POST":
        return render(request, "lesson/short.html", {"lesson": lesson, "name": name, "has_next": bool(later)})
    if all(request.POST.get(f"step-{n}") == step.answer for n, step in enumerate(lesson.steps, 1)):
        ensure_player(request).lessons_done.get_or_create(lesson=name)
    if "try" not in request.POST:
        return redirect("short_lesson", later[0]) if later else redirect("learn")
    player = new_host(request)
    with transaction.atomic():
        table = open_table(Casual, {0: player.pk}, rules=lesson.rules)
        matches.start(table.pk, player.pk)
    return redirect(table)
