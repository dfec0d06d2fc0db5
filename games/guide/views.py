from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.screen.words import OPTIONS

from . import examples


def how_to_play(request: HttpRequest) -> HttpResponse:
    context = {
        "plain": examples.ladder("S", trump=None),
        "trumps": examples.ladder("H", trump="H"),
        "tricks": examples.tricks(),
        "projects": examples.projects(),
        "hands": examples.hands(),
        "majlis_hands": examples.majlis_hands(),
        "options": OPTIONS.values(),
    }
    return render(request, "guide/how_to_play.html", context)
