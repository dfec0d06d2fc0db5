from datetime import date

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import current_player, ensure_player
from accounts.limits import Limit, client_address
from accounts.models import Player
from games.core.capacity import require_room
from games.core.days import DAY, end_of, today
from games.core.declined import Declined
from games.core.links import invitation, picture_link
from games.pictures.drawing import picture
from games.tables.opening import new_host

from . import entries, rankings
from .drawing import commitment_to
from .models import DealSet, Entry
from .results import par_of, result_of

CHALLENGES = Limit("challenges", most=20, seconds=3600)  # a player
CHALLENGES_FROM = Limit("challenges-from", most=200, seconds=3600)  # an address
PAST_DAYS = 14  # that are listed; each of them lists those before it
CHALLENGES_LISTED = 20


@never_cache
def daily(request: HttpRequest, day: date | None = None) -> HttpResponse:
    if day == today():
        return redirect("daily")
    player, shown = current_player(request), day or today()
    deal_set = DealSet.objects.filter(day=shown, day__lte=today()).first()
    if day and not deal_set:
        raise Http404
    context = _standing(request, deal_set, reverse("day", args=[shown]) if day else reverse("daily"))
    context |= {"day": shown, "turns_at": end_of(shown), "streak": player and rankings.streak_of(player)}
    if deal_set and (par := par_of(deal_set)):
        context["ranking"] = rankings.public_ranking(deal_set, par)
        context["among_friends"] = player and rankings.friends_ranking(deal_set, par, player)
        context["groups"] = player and rankings.group_rankings(deal_set, par, player)
    if (by := request.GET.get("by", "")).isascii() and by.isalnum():  # a link that a player has shared
        context["picture"] = picture_link(request, reverse("daily_picture", args=[by]))
    tomorrow = None if day else DealSet.objects.filter(day=shown + DAY).first()
    context["next_commitment"] = tomorrow and commitment_to(tomorrow.seed)
    return render(request, "daily/day.html", context | {"past_days": _days_before(shown, player)})


@never_cache
def challenge(request: HttpRequest, slug: str) -> HttpResponse:
    deal_set = get_object_or_404(DealSet, slug=slug.lower(), day=None)
    context, par = _standing(request, deal_set, deal_set.get_absolute_url()), par_of(deal_set)
    everyone = deal_set.entries.filter(counts=True).select_related("player").order_by("pk")
    context |= {
        "challenger": everyone.first(),
        "ranking": par and rankings.standings(rankings.results_in(deal_set), par),
        "playing": everyone.filter(finished_at=None),
    }
    template = "daily/parts/side_by_side.html" if "HX-Request" in request.headers else "daily/challenge.html"
    return render(request, template, context)


@never_cache
def challenges(request: HttpRequest) -> HttpResponse:
    """Posting deals a new one."""
    if request.method != "POST":
        player = current_player(request)
        own = Entry.objects.filter(player=player.pk if player else 0, deal_set__day=None, counts=True)
        listed = own.select_related("deal_set").order_by("-pk")[:CHALLENGES_LISTED]
        return render(request, "daily/challenges.html", {"entries": listed})
    CHALLENGES_FROM.spend(client_address(request))
    CHALLENGES.spend(ensure_player(request).pk)
    require_room()
    return _play(request, DealSet.objects.create())


def result_picture(request: HttpRequest, slug: str) -> HttpResponse:
    """It holds what the shared line does: no name, card or call."""
    entry = get_object_or_404(Entry, slug=slug, counts=True, finished_at__isnull=False)
    if (par := par_of(entry.deal_set)) is None:
        raise Http404
    (own,) = rankings.standings([entry], par)
    return picture(request, "daily/result.svg", {"day": entry.deal_set.day, "standing": own})


@require_POST
def play_today(request: HttpRequest) -> HttpResponse:
    """Whichever day it is by now, since the page may have been open all night."""
    return _play(request, DealSet.objects.get_or_create(day=today())[0])


@require_POST
def play_set(request: HttpRequest, slug: str) -> HttpResponse:
    return _play(request, get_object_or_404(DealSet.objects.exclude(day__gt=today()), slug=slug))


def _play(request: HttpRequest, deal_set: DealSet) -> HttpResponse:
    again, player = "again" in request.POST, current_player(request)
    if player is None or again or entries.entry_of(deal_set, player) is None:
        player = new_host(request)
    entries.draw_deals(deal_set)
    try:
        return redirect(entries.play(deal_set, player.pk, again=again) or deal_set)
    except Declined as declined:
        messages.error(request, str(declined.reason))
        return redirect(deal_set)


def _standing(request: HttpRequest, deal_set: DealSet | None, path: str) -> dict[str, object]:
    """What a day's page and a challenge's both show."""
    player, context = current_player(request), invitation(request, path)
    if deal_set is None:
        return context
    entry = entries.entry_of(deal_set, player)
    context |= {"deal_set": deal_set, "entry": entry, "commitment": commitment_to(deal_set.seed)}
    # A day's seed waits for the turn, or one player could hand it to all the rest.
    if deal_set.day != today() and entries.may_see_cards_of(deal_set, player.pk if player else None):
        context |= {"seed": deal_set.seed, "draws": deal_set.deals.values_list("draw", flat=True)}
    if entry and entry.finished_at and (par := par_of(deal_set)):
        context |= result_of(entry, par)
    if entry and player and not entry.counts and (par := par_of(deal_set)):
        counted = player.entries.filter(deal_set=deal_set, counts=True).exclude(finished_at=None).first()
        context["counted"] = counted and result_of(counted, par)
    return context


def _days_before(day: date, player: Player | None) -> list[tuple[DealSet, int | None]]:
    """Each with the player's result against par, if they have one."""
    days = DealSet.objects.filter(day__lt=day).order_by("-day").prefetch_related("deals")[:PAST_DAYS]
    own = (
        player.entries.filter(deal_set__in=list(days), counts=True).exclude(finished_at=None)
        if player
        else ()
    )
    totals = {entry.deal_set_id: entry.total for entry in own}
    return [
        (
            each,
            totals[each.pk] - sum(deal.par or 0 for deal in each.deals.all()) if each.pk in totals else None,
        )
        for each in days
    ]
