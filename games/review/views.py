from functools import cached_property
from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import current_player, ensure_player
from accounts.limits import Limit, client_address
from games.core import places
from games.core.declined import Declined
from games.core.finished import load_finished, may_see_cards
from games.core.links import allow_indexing, invitation, picture_link, public_link
from games.core.loading import load_table
from games.core.modes import mode_of
from games.models import Match, Table
from games.pictures.drawing import picture
from games.screen.tags import name_of
from games.tables.opening import new_host

from .decider import decider
from .findings import Mistake, by_player, mistakes_in
from .frames import HandFrames, frames_of
from .jobs import ask_for_review, reviews_before
from .models import Retry, Review
from .place import Place, read_place
from .remarkable import feat_in
from .retry import comparison, try_again
from .summary import side_of, summary

HANDS_SHOWN = Limit("frames", most=1200, seconds=600)  # an address
REVIEWS = Limit("reviews", most=20, seconds=3600)  # a player
REVIEWS_FROM = Limit("reviews-from", most=200, seconds=3600)  # an address, since guests cost nothing to make
TRIES_FROM = Limit("tries-from", most=600, seconds=3600)


class Visit:
    """A finished match, as one request sees it."""

    def __init__(self, request: HttpRequest, match: Match) -> None:
        HANDS_SHOWN.spend(client_address(request))
        player = current_player(request)
        self.finished = load_finished(match)
        self.own_seat = self.finished.seat_of(player.pk if player else None)
        self.side = side_of(self.finished, self.own_seat)
        asked = QueryDict(request.POST.get("place", "").lstrip("?")) if request.POST else request.GET
        self.place = read_place(asked, self.finished, self.own_seat)
        self.review = Review.objects.filter(match=match).first()

    @cached_property
    def mistakes(self) -> list[Mistake]:
        return mistakes_in(self.finished, self.review)

    def hand_frames(self) -> HandFrames:
        hand = self.finished.hands[self.place.hand - 1]
        return frames_of(self.finished, hand, self.place.seat, self.side, self.mistakes)

    def findings(self) -> dict[str, object]:
        players = by_player(self.finished, self.mistakes, self.own_seat)
        dearest = self.mistakes[0] if self.mistakes else None
        opening = {"decider": decider(self.finished), "dearest": dearest}
        return {"players": players.items(), **opening, **_standing(self.finished.match, self.review)}


@never_cache
def replay(request: HttpRequest, slug: str) -> HttpResponse:
    match = _replayable(request, slug)
    if match is None:
        if tried := Retry.objects.filter(match__slug=slug).first():
            return _back_to(tried.original, Place(tried.hand, tried.move, tried.seat))
        hidden = Match.objects.filter(slug=slug.lower()).first()
        first = hidden and mode_of(hidden).opens_cards_at(hidden)
        return render(request, "review/none.html", {"play_first": first}, status=404)
    visit = Visit(request, match)
    hand_frames = visit.hand_frames()
    shown = {"hand": visit.place.hand} if "hand" in request.GET else {}
    context = {
        **summary(visit.finished, visit.side),
        **visit.findings(),
        "place": visit.place,
        "own_table": match.table if match.table and _has_place(request, match.table) else None,
        "hand_frames": hand_frames._asdict(),
        "frame": hand_frames.frame(visit.place.move),
        **invitation(request, reverse("replay", args=[match.slug])),
        "feats": list(filter(None, map(feat_in, visit.finished.hands))),
        "picture": picture_link(request, reverse("match_picture", args=[match.slug]), **shown),
    }
    if match.public:
        allow_indexing(request)
    return render(request, "review/replay.html", context)


def share_result(request: HttpRequest, slug: str) -> HttpResponse:
    """For a browser with no share sheet. A table's panels do not know the site's address."""
    link = public_link(request, reverse("replay", args=[_replayable_or_404(request, slug).slug]))
    return redirect(f"https://wa.me/?{urlencode({'text': link})}")


def match_picture(request: HttpRequest, slug: str) -> HttpResponse:
    """Of the `hand`, if that is a remarkable one, and otherwise of the result."""
    visit = Visit(request, _replayable_or_404(request, slug))
    hand = visit.finished.hands[visit.place.hand - 1]
    if "hand" in request.GET and (feat := feat_in(hand)):
        context = {"feat": feat, "name": name_of(visit.finished.person(feat.seat, hand.first_seq))}
        return picture(request, "review/hand.svg", context)
    teams = [
        (
            score,
            visit.finished.match.winner == team,
            [name_of(visit.finished.person(team + n)) for n in (0, 2)],
        )
        for team, score in enumerate(visit.finished.hands[-1].after)
    ]
    return picture(request, "review/result.svg", {"teams": teams})


@never_cache
def hand_frames(request: HttpRequest, slug: str) -> HttpResponse:
    visit = Visit(request, _replayable_or_404(request, slug))
    return JsonResponse(visit.hand_frames()._asdict(), json_dumps_params={"ensure_ascii": False})


@never_cache
def review(request: HttpRequest, slug: str) -> HttpResponse:
    """The page asks for this until the review is made, so until then it does not read the log."""
    match = _replayable_or_404(request, slug)
    found = Review.objects.filter(match=match).first()
    context = Visit(request, match).findings() if found and found.finished_at else _standing(match, found)
    return render(request, "review/parts/review.html", context)


@require_POST
def ask(request: HttpRequest, slug: str) -> HttpResponse:
    match = _replayable_or_404(request, slug)
    visit = Visit(request, match)
    if _standing(match, visit.review)["stage"] in ("unasked", "failed"):
        REVIEWS.spend(ensure_player(request).pk)
        REVIEWS_FROM.spend(client_address(request))
        try:
            ask_for_review(match)
        except Declined as declined:
            messages.error(request, str(declined.reason))
    return _back_to(match, visit.place, "#review")


@require_POST
def retry(request: HttpRequest, slug: str) -> HttpResponse:
    """From a place in a replay, or from where a try that has ended began."""
    TRIES_FROM.spend(client_address(request))
    if tried := Retry.objects.filter(match__slug=slug, match__finished_at__isnull=False).first():
        original = _replayable_or_404(request, tried.original.slug)
        finished, place = load_finished(original), Place(tried.hand, tried.move, tried.seat)
    else:
        visit = Visit(request, _replayable_or_404(request, slug))
        finished, place = visit.finished, visit.place
    return redirect(try_again(finished, place, new_host(request)))


@never_cache
def compared(request: HttpRequest, slug: str) -> HttpResponse:
    return render(
        request, "review/parts/compared.html", comparison(get_object_or_404(Retry, match__slug=slug))
    )


def _has_place(request: HttpRequest, table: Table) -> bool:
    player = current_player(request)
    return (
        player is not None
        and places.place_of(load_table(table.pk).table, player.pk) is not places.Place.WATCHING
    )


def _replayable(request: HttpRequest, slug: str) -> Match | None:
    match, player = Match.objects.filter(slug=slug.lower()).first(), current_player(request)
    is_open = match and mode_of(match).has_replay and may_see_cards(match, player.pk if player else None)
    return match if is_open else None


def _replayable_or_404(request: HttpRequest, slug: str) -> Match:
    if (match := _replayable(request, slug)) is None:
        raise Http404
    return match


def _standing(match: Match, review: Review | None) -> dict[str, object]:
    if review is None or review.finished_at:
        return {"match": match, "stage": "made" if review else "unasked"}
    ahead = reviews_before(match)
    if ahead is None and Review.objects.filter(pk=review.pk, finished_at=None).exists():  # not made just now
        return {"match": match, "stage": "failed"}
    return {"match": match, "stage": "waiting", "percent": review.percent, "ahead": ahead or 0}


def _back_to(match: Match, place: Place, anchor: str = "") -> HttpResponse:
    return redirect(reverse("replay", args=[match.slug]) + place.query + anchor)
