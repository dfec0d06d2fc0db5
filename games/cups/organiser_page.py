"""The organiser's page, which takes all of the organiser's forms."""

from typing import TypeVar

from django import forms
from django.contrib import messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts.guests import current_player
from accounts.limits import Limit
from accounts.models import Player
from games.core.declined import Declined
from games.core.stored import load_rules
from games.tables.setup import CLOCKS

from . import organising, running
from .draw import draw
from .entering import HAS_BEGUN
from .forms import POOL_SIZES, SERIES, CupForm, NamesForm, TimeForm
from .models import Cup, Stage
from .views import about

ACTS = Limit("cup-acts", most=300, seconds=3600)  # a player
MOVED_ON = _("The cup has moved on, so that no longer applies.")
Row = TypeVar("Row", bound=Model)


@never_cache
def organise(request: HttpRequest, slug: str) -> HttpResponse:
    cup, me = get_object_or_404(Cup, slug=slug), current_player(request)
    if me is None or cup.organiser_id != me.pk:
        messages.error(request, str(_("Only the organiser can do that.")))
        return redirect(cup)
    if request.method != "POST":
        return _page(request, cup)
    ACTS.spend(me.pk)
    try:
        with running.changing(cup.pk) as locked:
            _act(locked, me, request.POST)
    except Declined as declined:
        messages.error(request, str(declined.reason))
        if request.POST.get("do") == "set-up":
            return _page(request, cup, typed=request.POST)
    return redirect(request.path if "stay" in request.POST else cup)


def _act(cup: Cup, me: Player, form: QueryDict) -> None:
    is_open, is_running = cup.stage == Stage.OPEN, cup.stage == Stage.RUNNING
    match form.get("do", "").split(":"):
        case ["set-up"] if is_open:
            _valid(choices := CupForm(me, form))
            if choices.apply(cup).real_cards:
                organising.name_pairs(cup, _valid(NamesForm(me, form)).cleaned_data["names"])
        case ["set-up"]:
            raise Declined(HAS_BEGUN)
        case ["start"] if is_open:
            draw(cup)
        case ["hold"] if is_running and not cup.held_at:
            running.hold(cup)
        case ["resume"] if cup.held_at:
            running.resume(cup)
        case ["cancel"] if cup.is_live:
            running.cancel(cup)
        case ["time", round_] if is_running and round_ in map(str, cup.ties.values_list("round", flat=True)):
            organising.time_round(cup, int(round_), _valid(TimeForm(form)).cleaned_data["at"])
        case ["award", tie, "0" | "1" as team]:
            organising.award(cup, _one_of(cup.ties.all(), tie), int(team))
        case ["more-time", tie]:
            organising.give_time(cup, _one_of(cup.ties.all(), tie))
        case ["remove", entrant]:
            organising.remove(cup, _one_of(cup.entrants.all(), entrant))
        case ["replace"] if is_running and not cup.real_cards:
            pair, _colon, place = form.get("place", "").partition(":")
            reserve = _one_of(cup.entrants.filter(pair=None), form.get("reserve", ""))
            organising.replace(cup, _one_of(cup.pairs.all(), pair), int(place == "1"), reserve)
        case ["rename"] if is_running and cup.real_cards:
            name = " ".join(_valid(NamesForm(me, form)).cleaned_data["names"][:1])
            organising.rename(cup, _one_of(cup.pairs.all(), form.get("pair", "")), name)
        case ["start" | "hold" | "resume" | "cancel"]:
            pass  # from a second tab
        case _unknown:
            raise Declined(MOVED_ON)


def _valid(form: forms.Form) -> forms.Form:
    if not form.is_valid():
        raise Declined(str(next(iter(form.errors.values()))[0]))
    return form


def _one_of(rows: QuerySet[Row], key: str) -> Row:
    if (row := next((row for row in rows if str(row.pk) == key), None)) is None:
        raise Declined(MOVED_ON)
    return row


def _page(request: HttpRequest, cup: Cup, typed: QueryDict | None = None) -> HttpResponse:
    """After a refusal, it shows what was sent."""
    context = about(request, cup) | {
        "series": SERIES,
        "pool_sizes": POOL_SIZES,
        "clocks": CLOCKS,
        "typed": typed,
    }
    if typed and (form := CupForm(None, typed.dict() | _without_faults(typed))).is_valid():
        form.apply(cup)
    context["rules"] = load_rules(cup.rules)
    return render(request, "cups/organise.html", context, status=422 if typed else 200)


def _without_faults(typed: QueryDict) -> dict[str, object]:
    return {"name": "", "at": "", **{preset: typed.getlist(preset) for preset in ("classic", "majlis")}}
