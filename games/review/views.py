from functools import cached_property

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import current_player, ensure_player
from accounts.limits import Limit, client_address
from games.declined import Declined
from games.models import Match, Retry, Review
from games.tables.links import invitation
from games.tables.opening import new_host

from . import queue, worker
from .findings import Mistake, by_player, mistakes_in
from .past import load_past, replayable
from .place import Place, read_place
from .reel import Reel, make_reel
from .retry import comparison, try_again
from .summary import side_of, summary

HANDS_SHOWN = Limit("reels", most=1200, seconds=600)  # an address
REVIEWS = Limit("reviews", most=20, seconds=3600)  # a player
REVIEWS_FROM = Limit("reviews-from", most=200, seconds=3600)  # an address, since guests cost nothing to make
TRIES_FROM = Limit("tries-from", most=600, seconds=3600)


class Visit:
    """A finished match, as one request sees it."""

    def __init__(self, request: HttpRequest, match: Match) -> None:
        HANDS_SHOWN.spend(client_address(request))
        player = current_player(request)
        self.past = load_past(match)
        self.own_seat = self.past.seat_of(player.pk if player else None)
        self.side = side_of(self.past, self.own_seat)
        asked = QueryDict(request.POST.get("place", "").lstrip("?")) if request.POST else request.GET
        self.place = read_place(asked, self.past, self.own_seat)
        self.review = Review.objects.filter(match=match).first()

    @cached_property
    def mistakes(self) -> list[Mistake]:
        return mistakes_in(self.past, self.review)

    def reel(self) -> Reel:
        hand = self.past.hands[self.place.hand - 1]
        return make_reel(self.past, hand, self.place.seat, self.side, self.mistakes)

    def findings(self) -> dict[str, object]:
        players = by_player(self.past, self.mistakes, self.own_seat)
        return {"players": players.items(), **_standing(self.past.match, self.review)}


@never_cache
def replay(request: HttpRequest, slug: str) -> HttpResponse:
    match = replayable().filter(slug=slug.lower()).first()
    if match is None:
        if tried := Retry.objects.filter(match__slug=slug).first():
            return _back_to(tried.original, Place(tried.hand, tried.move, tried.seat))
        return render(request, "review/none.html", status=404)
    visit = Visit(request, match)
    reel = visit.reel()
    context = {
        **summary(visit.past, visit.side),
        **visit.findings(),
        "place": visit.place,
        "reel": reel._asdict(),
        "frame": reel.frame(visit.place.move),
        **invitation(request, reverse("replay", args=[match.slug])),
    }
    return render(request, "review/replay.html", context)


@never_cache
def reel(request: HttpRequest, slug: str) -> HttpResponse:
    visit = Visit(request, get_object_or_404(replayable(), slug=slug))
    return JsonResponse(visit.reel()._asdict(), json_dumps_params={"ensure_ascii": False})


@never_cache
def review(request: HttpRequest, slug: str) -> HttpResponse:
    """The page asks for this until the review is made, so until then it does not read the log."""
    match = get_object_or_404(replayable(), slug=slug)
    found = Review.objects.filter(match=match).first()
    context = Visit(request, match).findings() if found and found.finished_at else _standing(match, found)
    return render(request, "review/parts/review.html", context)


@require_POST
def ask(request: HttpRequest, slug: str) -> HttpResponse:
    match = get_object_or_404(replayable(), slug=slug)
    visit = Visit(request, match)
    if visit.review is None or queue.has_failed(visit.review):
        REVIEWS.spend(ensure_player(request).pk)
        REVIEWS_FROM.spend(client_address(request))
        try:
            queue.join(match)
        except Declined as declined:
            messages.error(request, str(declined.reason))
        worker.wake()
    return _back_to(match, visit.place, "#review")


@require_POST
def retry(request: HttpRequest, slug: str) -> HttpResponse:
    """From a place in a replay, or from where a try that has ended began."""
    TRIES_FROM.spend(client_address(request))
    if tried := Retry.objects.filter(match__slug=slug, match__finished_at__isnull=False).first():
        past, place = load_past(tried.original), Place(tried.hand, tried.move, tried.seat)
    else:
        visit = Visit(request, get_object_or_404(replayable(), slug=slug))
        past, place = visit.past, visit.place
    return redirect(try_again(past, place, new_host(request)))


@never_cache
def compared(request: HttpRequest, slug: str) -> HttpResponse:
    return render(
        request, "review/parts/compared.html", comparison(get_object_or_404(Retry, match__slug=slug))
    )


def _standing(match: Match, review: Review | None) -> dict[str, object]:
    if review is None or review.finished_at:
        return {"match": match, "stage": "made" if review else "unasked"}
    if queue.has_failed(review):
        return {"match": match, "stage": "failed"}
    return {"match": match, "stage": "waiting", "percent": review.percent, "ahead": queue.ahead_of(review)}


def _back_to(match: Match, place: Place, anchor: str = "") -> HttpResponse:
    return redirect(reverse("replay", args=[match.slug]) + place.query + anchor)
