"""The public tables that people are at now."""

from typing import Any

from django import forms
from django.db.models import Exists, OuterRef, Prefetch, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.guests import current_player
from engine.rules import PRESETS, Rules
from games.core import online
from games.core.attendance import live_since
from games.core.state import Person, bot_face
from games.core.stored import load_rules
from games.models import Seat, Table
from games.screen.words import PRESETS as PRESET_WORDS
from games.tables.setup import CLOCKS, preferred_rules

from .queue import count_searching

PAGE_SIZE = 12
LAST_PAGE = 1000


class Filters(forms.Form):
    """A value that is not understood is ignored, so an old link still shows tables."""

    show = forms.ChoiceField(choices=[("open", "open"), ("watch", "watch")])
    preset = forms.ChoiceField(choices=[(name, name) for name in PRESETS])
    clock = forms.ChoiceField(choices=[(seconds, seconds) for seconds in CLOCKS])
    page = forms.IntegerField(min_value=1, max_value=LAST_PAGE)


@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    """The page asks for its own list again every few seconds."""
    form = Filters(request.GET)
    form.is_valid()
    chosen: dict[str, Any] = {"show": "open", "preset": "", "clock": "", "page": 1} | form.cleaned_data
    found = _tables(**chosen)
    context = {
        **chosen,
        "tables": [_listing(table) for table in found[:PAGE_SIZE]],
        "playing": online.count_playing(),
        "searching": count_searching(),
        "has_next": len(found) > PAGE_SIZE,
        "presets": [(name, label) for name, (label, _about) in PRESET_WORDS.items()],
        "rules": _rules_offered(request, chosen["preset"]),
        "clocks": [str(seconds) for seconds in CLOCKS],
    }
    return render(
        request, "lobby/list.html" if "HX-Request" in request.headers else "lobby/lobby.html", context
    )


def _rules_offered(request: HttpRequest, preset: str) -> Rules:
    preferred = preferred_rules(current_player(request))
    return preferred if preset in ("", preferred.preset) else PRESETS[preset]


def _tables(show: str, preset: str, clock: str, page: int) -> list[Table]:
    """One page, and one table more if there is another page."""
    here = Seat.objects.filter(table=OuterRef("pk"))
    has_people = Exists(here.filter(player__isnull=False, covered=False))
    tables = Table.objects.filter(has_people, public=True, active_at__gt=live_since())
    if show == "open":
        takes_newcomers = Q(allows_newcomers=True, match__rated=False, match__finished_at=None)
        has_room = Exists(here.filter(player=None, newcomer=None))
        tables = tables.filter(has_room, Q(match=None) | takes_newcomers)
    else:
        tables = tables.filter(watchable=True, match__isnull=False, match__finished_at=None)
    if preset:
        tables = tables.filter(rules__preset=preset)
    if clock:
        tables = tables.filter(clock=clock)
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    start = (page - 1) * PAGE_SIZE
    # Newest first, an order that holds still while the list refreshes under a finger.
    newest = list(tables.order_by("-pk").values_list("pk", flat=True)[start : start + PAGE_SIZE + 1])
    return list(
        Table.objects.filter(pk__in=newest).order_by("-pk").select_related("match").prefetch_related(seats)
    )


def _listing(table: Table) -> dict[str, object]:
    has_room = table.match is None or (table.allows_newcomers and not table.match.rated)

    def person(seat: Seat) -> Person | None:
        if seat.player is None and seat.newcomer_id is None and has_room:
            return None
        return (
            Person(seat.number, seat.player.name, seat.player.avatar)
            if seat.player
            else Person(seat.number, "", bot_face(seat.number))
        )

    people = [person(seat) for seat in table.seats.all()]
    score = (table.match.score_0, table.match.score_1) if table.match else (None, None)
    return {
        "table": table,
        "rules": load_rules(table.rules),
        "teams": [(people[team::2], score[team]) for team in (0, 1)],
    }
