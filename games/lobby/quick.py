"""The quick-match pages."""

from contextlib import suppress

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.cache import never_cache

from accounts.guests import current_player, ensure_player
from accounts.limits import Limit
from accounts.models import Player
from engine.rules import PRESETS
from games.core import online
from games.core.capacity import require_room
from games.core.declined import Declined
from games.core.links import invitation
from games.models import Table
from games.play.modes import Casual
from games.play.views import play
from games.screen.words import PRESETS as PRESET_WORDS
from games.tables.setup import preferred_rules

from . import queue
from .jobs import search_in_background
from .matching import BOTS_AFTER
from .models import Ticket
from .waiting import STILL_WAITING

CHECKS = Limit("queue", most=300, seconds=60)  # a player; the page asks once a second


@never_cache
def quick_match(request: HttpRequest) -> HttpResponse:
    """Posting joins the queue, and the page then shows the wait."""
    if request.method == "POST":
        if current_player(request) is None:
            require_room()  # before they become a guest
        player = ensure_player(request)
        CHECKS.spend(player.pk)
        if running := queue.awaited_at(player):
            return redirect(running)
        preset = request.POST.get("preset", "")
        preset = preset if preset in PRESETS else preferred_rules(player).preset
        with suppress(Declined):  # they have just been seated, and the waiting page leads there
            queue.enter(player, preset, with_partner=request.POST.get("with") == "partner")
        return redirect("quick_match")

    ticket = Ticket.objects.filter(player=current_player(request)).first()
    if ticket is None:
        return redirect("lobby")
    if ticket.table:
        return redirect(ticket.table)
    link = invitation(request, reverse("party", args=[ticket.party])) if ticket.size == 2 else {}
    return render(request, "lobby/quick.html", _wait(ticket) | link)


@never_cache
def check(request: HttpRequest) -> HttpResponse:
    """The waiting page's poll, and its buttons."""
    player, wish = current_player(request), request.POST.get("do") or request.GET.get("do")
    is_poll = "HX-Request" in request.headers
    if player is None or request.method != "POST":
        return _reload(is_poll)
    CHECKS.spend(player.pk)
    has_gone = f"stepped-away:{player.pk}:{slugify(request.POST.get('csrfmiddlewaretoken', '')[:64])}"
    if wish == "step-away":
        cache.set(has_gone, True, STILL_WAITING.seconds)  # its last poll may still be on its way
        queue.step_away(player)
    if wish == "step-away" or (is_poll and cache.get(has_gone)):
        return HttpResponse(status=204)
    if wish == "cancel":
        queue.leave(player)
        online.alert([player.pk])
        return redirect(queue.running_match(player) or "home")
    if wish in ("back", "meanwhile"):
        queue.set_background(player, wish == "meanwhile")
    if wish == "meanwhile":
        search_in_background.enqueue()
        if request.POST.get("with") != "bots":
            return redirect("puzzles")
        return redirect(paused) if (paused := _match_of_this_wait(player)) else play(request)
    ticket = queue.check(player, accept_bots=wish == "bots")
    if ticket is None or ticket.table:
        return _reload(is_poll)
    if not is_poll:
        return redirect("quick_match")
    return render(request, "lobby/wait.html", _wait(ticket))


@never_cache
def party(request: HttpRequest, slug: str) -> HttpResponse:
    """The link that a player sends to the partner they want."""
    tickets = list(Ticket.objects.filter(party=slug, size=2).select_related("player"))
    if any(ticket.player == current_player(request) for ticket in tickets):
        return redirect("quick_match")
    inviter = tickets[0].player if len(tickets) == 1 and not tickets[0].table_id else None
    if inviter and request.method == "POST":
        player = ensure_player(request)
        CHECKS.spend(player.pk)
        if running := queue.awaited_at(player):
            return redirect(running)
        try:
            queue.join_party(player, slug)
        except Declined:
            return render(request, "lobby/party.html", status=410)
        return redirect("quick_match")
    return render(request, "lobby/party.html", {"inviter": inviter}, status=200 if inviter else 410)


def _match_of_this_wait(player: Player) -> Table | None:
    """Against the computer, and left for four who then did not all come."""
    own = Table.objects.filter(seats__player=player, mode=Casual.name, match__finished_at=None, code=None)
    return own.filter(match__started_at__gte=Ticket.objects.filter(player=player).values("queued_at")).last()


def _wait(ticket: Ticket) -> dict[str, object]:
    mates = list(Ticket.objects.filter(party=ticket.party).select_related("player"))
    party, silent_since = [mate.player for mate in mates], timezone.now() - STILL_WAITING
    awaited = next((mate.player for mate in mates if mate != ticket and mate.seen_at <= silent_since), None)
    waited = timezone.now() - ticket.queued_at
    minutes, seconds = divmod(abs(int(waited.total_seconds())), 60)
    complete = len(party) == ticket.size
    waiting = 4 if ticket.offer else queue.waiting_for(ticket.preset, besides=ticket.player_id)
    others = min(waiting, 4 - ticket.size) if complete else 0
    return {
        "preset": PRESET_WORDS[ticket.preset][0],
        "party": party,
        "strangers": range(others),
        "missing": range(4 - len(party) - others),
        "elsewhere": sum(queue.waiting_for(other) for other in PRESETS if other != ticket.preset),
        "needs_partner": not complete,
        "awaited": awaited,
        "delayed": waited.total_seconds() < 0,
        "time": f"{minutes}:{seconds:02}",
        "is_asking": bool(ticket.offer),
        "in_background": ticket.in_background,
        "bots_allowed": complete and not (awaited or ticket.offer) and waited >= BOTS_AFTER,
    }


def _reload(is_poll: bool) -> HttpResponse:
    """The waiting page then leads on by itself, and leaves nothing behind for the back button."""
    return HttpResponse(status=204, headers={"HX-Refresh": "true"}) if is_poll else redirect("quick_match")
