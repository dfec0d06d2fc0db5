import time
from contextlib import suppress
from datetime import timedelta

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import current_player, ensure_player
from accounts.limits import Limit
from accounts.models import Player
from engine.rules import SEATS, team_of
from games.chat.phrases import REACTIONS, SAYINGS
from games.declined import Declined
from games.groups.doors import has_permanent_link, new_evening_page
from games.groups.evenings import evening_is_over, open_evening
from games.live.loading import load_table
from games.live.presence import Presence
from games.models import Group, Practice, Table
from games.screen.panels import render_page
from games.screen.scene import scene_for

from . import matches, seating, setup
from .links import invitation
from .opening import new_host

MOST_GROUPS_SHOWN = 6
SEAT_CHANGES = Limit("seats", most=120, seconds=600)  # a player


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context: dict[str, object] = {
        "rules": setup.preferred_rules(player),
        "level": setup.preferred_level(player),
    }
    if player:
        groups = Group.objects.filter(members__player=player, members__visiting=False)
        groups = groups.order_by("-members__pk")[:MOST_GROUPS_SHOWN]
        context |= {"unfinished": _unfinished(player), "groups": groups}
    return render(request, "games/home.html", context)


def _unfinished(player: Player) -> list[dict[str, object]]:
    seats = player.seats.filter(table__match__finished_at=None).select_related("table__match")
    seats = seats.exclude(table__match=None, table__group__isnull=False)  # those are listed as groups
    seats = seats.exclude(table__match=None, table__active_at__lt=timezone.now() - timedelta(hours=1))
    found = []
    for seat in seats.order_by("-table__changed_at")[:2]:
        match, team = seat.table.match, team_of(seat.number)
        score = (match.score_0, match.score_1) if match else (0, 0)
        found.append({"table": seat.table, "us": score[team], "them": score[1 - team]})
    return found


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    """Makes a table for friends or for anyone, or starts a match against bots at once."""
    form, company = setup.SetupForm(request.POST), request.POST.get("with")
    alone = company not in ("friends", "anyone")
    if not form.is_valid():
        messages.error(request, setup.BAD_CHOICE)
        return redirect("home")
    player = new_host(request)
    with transaction.atomic():
        setup.remember_choices(player, form)
        table = setup.create_table(player, alone=alone, public=company == "anyone")
        if alone:
            matches.start(table.pk, player.pk)
    return redirect(table)


@never_cache
def table(request: HttpRequest, slug: str) -> HttpResponse:
    found = Table.objects.select_related("group", "host").filter(slug=slug.lower()).first()
    if found is None:
        return render(request, "games/join.html", {"bad_link": True}, status=404)
    player = current_player(request)
    is_member = has_permanent_link(request, found)
    if found.group and evening_is_over(found, player.pk if player else None):
        return new_evening_page(request, found.group, found, is_member=is_member)
    state, now = load_table(found.pk), time.time()
    scene = scene_for(state, Presence(now), player.pk if player else None, now)
    context = {
        "table": state.table,
        "host": found.host,
        "is_member": is_member,
        **invitation(request, ((is_member and found.group) or found).get_absolute_url()),
        "stage": scene.stage,
        "panels": render_page(scene),
        "is_lesson": state.progress and state.progress.practice == Practice.LESSON,
        "chat": {"sayings": SAYINGS, "reactions": REACTIONS},
    }
    return render(request, "games/table.html", context)


@require_POST
def sit(request: HttpRequest, slug: str) -> HttpResponse:
    """A form, not a socket message, because a first visitor needs a cookie before they can hold a seat."""
    table, player = get_object_or_404(Table, slug=slug), current_player(request)
    invited = has_permanent_link(request, table)
    if table.group and (invited or not table.was_public):
        table = open_evening(table.group, player.pk if player else None)
    elif table.group and evening_is_over(table, player.pk if player else None):
        return redirect(table)
    return take_seat(request, table, invited=invited)


def take_seat(request: HttpRequest, table: Table, *, invited: bool) -> HttpResponse:
    number = request.POST.get("seat", "")
    if number not in map(str, SEATS):
        messages.error(request, _("Choose one of the free seats."))
        return redirect(table)
    player = ensure_player(request, unlike=table.seats.values_list("player__avatar", flat=True))
    SEAT_CHANGES.spend(player.pk)
    try:
        seating.sit(table.pk, player.pk, int(number), invited=invited)
    except Declined as declined:
        messages.error(request, str(declined.reason))
    return redirect(table)


@require_POST
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    table, player = get_object_or_404(Table, slug=slug), current_player(request)
    with suppress(Declined):  # they have already left, from another tab
        seating.leave(table.pk, player.pk if player else None)
    return redirect("home")
