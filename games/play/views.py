import time
from contextlib import suppress

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import current_player, ensure_player
from accounts.limits import Limit
from engine.rules import SEATS
from games.core.declined import Declined
from games.core.links import invitation
from games.core.loading import load_table
from games.core.modes import mode_of
from games.core.presence import Presence
from games.models import Table
from games.screen.controls import leaving
from games.screen.panel import templates_for
from games.screen.scene import scene_for
from games.screen.updates import page_context
from games.tables import matches, seating, setup
from games.tables.opening import new_host, open_table

from .full_rules import offers_full_rules
from .modes import Casual

SEAT_CHANGES = Limit("seats", most=120, seconds=600)  # a player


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
        table = open_table(
            Casual,
            {0: player.pk},
            public=company == "anyone",
            with_code=not alone,
            **setup.preferred_setup(player),
        )
        if alone:
            matches.start(table.pk, player.pk)
    return redirect(table)


@never_cache
def table(request: HttpRequest, slug: str) -> HttpResponse:
    found = Table.objects.select_related("host").filter(slug=slug.lower()).first()
    if found is None:
        return render(request, "play/join.html", {"bad_link": True}, status=404)
    return mode_of(found).table_view(request, found) or table_page(request, found)


def table_page(request: HttpRequest, table: Table, **more: object) -> HttpResponse:
    state, player, now = load_table(table.pk), current_player(request), time.time()
    scene = scene_for(state, Presence(now), player.pk if player else None, now)
    context = {"host": table.host, **invitation(request, table.get_absolute_url()), **page_context(scene)}
    context["offers_full_rules"] = offers_full_rules(state.table, player)
    return render(request, templates_for("games/table.html", table.mode), context | more)


@require_POST
def sit(request: HttpRequest, slug: str) -> HttpResponse:
    """A form, not a socket message, because a first visitor needs a cookie before they can hold a seat."""
    table = get_object_or_404(Table, slug=slug)
    return mode_of(table).sit_view(request, table) or take_seat(request, table)


def take_seat(request: HttpRequest, table: Table) -> HttpResponse:
    number = request.POST.get("seat", "")
    if number not in map(str, SEATS):
        messages.error(request, _("Choose one of the free seats."))
        return redirect(table)
    player = ensure_player(request, unlike=table.seats.values_list("player__avatar", flat=True))
    SEAT_CHANGES.spend(player.pk)
    try:
        seating.sit(table.pk, player.pk, int(number))
    except Declined as declined:
        messages.error(request, str(declined.reason))
    return redirect(table)


@never_cache
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    """Says what leaving costs. Posting does it."""
    table, player = Table.objects.filter(slug=slug).first(), current_player(request)
    if table and player and request.method == "POST":
        with suppress(Declined, Table.DoesNotExist):  # they have already left, from another tab
            seating.leave(table.pk, player.pk)
    elif table and table.seats.filter(player=player).exists() and player:
        scene = scene_for(load_table(table.pk), Presence(now := time.time()), player.pk, now)
        return render(request, "play/leave.html", leaving(scene))
    return redirect("home")
