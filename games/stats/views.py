from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.guests import current_player
from accounts.models import Player

from . import history
from .bot_level import bot_level_of
from .models import PLACING_MATCHES, Rating
from .paging import page_of
from .profiles import best_partners, figures_of, partners_in, rating_figures_of
from .ratings import places, rank_of, ranked

MATCHES_A_PAGE = 10
PLAYERS_A_PAGE = 25


def profile(request: HttpRequest, slug: str) -> HttpResponse:
    player, visitor = get_object_or_404(Player, slug=slug), current_player(request)
    against = request.GET.get("against")
    # Someone who has only ever played the computer opens on that.
    against_bots = against == "bots" or (against != "people" and history.only_against_bots(player))
    results = history.seen_by(visitor, player, against_bots)
    page = page_of(request, history.history_of(results), MATCHES_A_PAGE)
    context = {
        "player": player,
        "own": player == visitor,
        "against_bots": against_bots,
        "bot_level": bot_level_of(player) if against_bots else None,
        "page": page,
        "history": history.rows(page),
        "partners": best_partners(player, against_bots) if player == visitor else partners_in(results),
        "placing_matches": PLACING_MATCHES,
        **figures_of(player, against_bots),
        **rating_figures_of(player),
    }
    return render(request, "stats/profile.html", context)


def leaderboard(request: HttpRequest) -> HttpResponse:
    page = page_of(request, ranked().select_related("player"), PLAYERS_A_PAGE)
    visitor = current_player(request)
    own = Rating.objects.filter(player=visitor).first() if visitor else None
    context = {
        "page": page,
        "places": places(list(page), page.start_index()),
        "visitor": visitor,
        "own": own,
        "own_rank": own and rank_of(own),
        "placing_matches": PLACING_MATCHES,
    }
    return render(request, "stats/leaderboard.html", context)
