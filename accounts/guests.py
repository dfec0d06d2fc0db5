"""Which player a request or a socket belongs to."""

from importlib import import_module

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from .limits import Limit, client_address
from .models import Player
from .names import guest_identity

_SESSION_KEY = "player"

#: High, because a mobile carrier puts thousands of phones behind one address.
NEW_GUESTS = Limit("guests", most=5000, seconds=3600)


def current_player(request: HttpRequest) -> Player | None:
    player_id = request.session.get(_SESSION_KEY)
    return Player.objects.filter(pk=player_id).first() if player_id else None


def ensure_player(request: HttpRequest) -> Player:
    """The visitor's player, made now if this is their first tap."""
    if player := current_player(request):
        return player
    NEW_GUESTS.spend(client_address(request))
    name, avatar = guest_identity()
    player = Player.objects.create(name=name, avatar=avatar)
    request.session[_SESSION_KEY] = player.pk
    return player


def player_id_from(cookies: dict[str, str]) -> int | None:
    """The player behind a socket."""
    session = import_module(settings.SESSION_ENGINE).SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
    player_id: int | None = session.get(_SESSION_KEY)
    return player_id


def player_context(request: HttpRequest) -> dict[str, object]:
    return {"me": SimpleLazyObject(lambda: current_player(request))}
