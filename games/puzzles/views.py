from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.guests import current_player, ensure_player
from accounts.limits import Limit, client_address
from engine.rules import Refusal
from games.screen.refusals import explain

from .board import board_of
from .collection import Puzzle, collection
from .ratings import attempt, difficulty_of, next_puzzle, solver_of
from .wording import lesson_of

ATTEMPTS = Limit("puzzles", most=600, seconds=3600)  # a player
ATTEMPTS_FROM = Limit("puzzles-from", most=6000, seconds=3600)  # an address


@never_cache
def puzzles(request: HttpRequest) -> HttpResponse:
    found = next_puzzle(current_player(request))
    return _page(request, found) if found else render(request, "puzzles/none_left.html")


@never_cache
def puzzle(request: HttpRequest, key: str) -> HttpResponse:
    """Posting plays a card."""
    if (found := collection().get(key.lower())) is None:
        raise Http404
    if request.method != "POST":
        return _page(request, found)
    card = request.POST.get("move", "")
    try:
        found.hand().after(found.view().seat, card)
    except Refusal as refusal:
        messages.error(request, str(explain(refusal)))
    else:
        ATTEMPTS_FROM.spend(client_address(request))
        ATTEMPTS.spend((player := ensure_player(request)).pk)
        attempt(player.pk, found, card)
    return redirect("puzzle", found.key)


def _page(request: HttpRequest, puzzle: Puzzle) -> HttpResponse:
    """The answer is in the page only after an attempt."""
    player, view = current_player(request), puzzle.view()
    tried = player.attempts.filter(puzzle=puzzle.key).first() if player else None
    context = {"key": puzzle.key, "solver": solver_of(player), "attempt": tried, **board_of(view)}
    if tried:
        context |= {
            "puzzle": puzzle,
            "answers": puzzle.answers.split(),
            "lesson": lesson_of(puzzle, tried.card),
            "difficulty": difficulty_of(puzzle),
        }
    return render(request, "puzzles/puzzle.html", context)
