"""Which player a request or a socket belongs to."""

from collections.abc import Iterable
from datetime import timedelta
from importlib import import_module

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from .limits import Limit, client_address
from .models import Player, User
from .names import guest_identity
from .prepared import Prepared

GUEST_KEY = "player"
GUEST_COOKIE = "guest"  # a cookie of its own, since it must outlast the session of whoever signs in
RENEWED_KEY = "renewed"
RENEW_EVERY = timedelta(days=1)

#: High, because a mobile carrier puts thousands of phones behind one address.
NEW_GUESTS = Limit("guests", most=5000, seconds=3600)

_guest = Prepared(lambda pk: Player.objects.filter(pk=pk, user=None))


def current_player(request: HttpRequest) -> Player | None:
    """The signed-in user's player, or else this browser's guest. It is read once a request."""
    if not hasattr(request, "user"):  # on the page that refuses a bad host
        return None
    if "_player" not in vars(request):
        remember_player(request, _player_of(request.user, request.session) or _bring_guest_back(request))
    player: Player | None = vars(request)["_player"]
    return player


def ensure_player(request: HttpRequest, unlike: Iterable[str | None] = ()) -> Player:
    """The visitor's player, made now if this is their first tap, and then with none of these avatars."""
    if player := current_player(request):
        return player
    NEW_GUESTS.spend(client_address(request))
    player = new_player(request.user if isinstance(request.user, User) else None, unlike)
    if player.user is None:
        _become(request, player)
    remember_player(request, player)
    return player


def new_player(user: User | None, unlike: Iterable[str | None] = ()) -> Player:
    name, avatar = guest_identity(unlike)
    return Player.objects.create(user=user, name=name, avatar=avatar)


def remember_player(request: HttpRequest, player: Player | None) -> None:
    vars(request)["_player"] = player
    if player:
        _keep_alive(request.session, player)


def guest_set_aside(request: HttpRequest) -> Player | None:
    """Whoever played in this browser before the sign-in, and is its player again after the sign-out."""
    guest_id = vars(request).get("_guest_id", request.get_signed_cookie(GUEST_COOKIE, None))
    return Player.objects.filter(pk=guest_id, user=None).first() if guest_id else None


def set_aside(request: HttpRequest, guest: Player | None) -> None:
    vars(request)["_guest_id"] = guest.pk if guest else None


def write_guest_cookie(request: HttpRequest, response: HttpResponse) -> None:
    if guest_id := vars(request).get("_guest_id"):
        age, secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
        response.set_signed_cookie(
            GUEST_COOKIE, guest_id, max_age=age, secure=secure, httponly=True, samesite="Lax"
        )
    elif "_guest_id" in vars(request) and GUEST_COOKIE in request.COOKIES:
        response.delete_cookie(GUEST_COOKIE, samesite="Lax")


def player_id_from(cookies: dict[str, str]) -> int | None:
    """The player behind a socket. A banned one is nobody."""
    key = cookies.get(settings.SESSION_COOKIE_NAME, "")
    if not key.isalnum():  # PostgreSQL cannot even look for some strings
        return None
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    player = _player_of(auth.get_user(request), request.session)
    return player.pk if player and not player.is_banned else None


def player_context(request: HttpRequest) -> dict[str, object]:
    return {"me": SimpleLazyObject(lambda: current_player(request))}


def _bring_guest_back(request: HttpRequest) -> Player | None:
    guest = guest_set_aside(request)
    if guest is None or request.user.is_authenticated:
        return None
    _become(request, guest)
    set_aside(request, None)
    return guest


def _become(request: HttpRequest, guest: Player) -> None:
    if auth.SESSION_KEY in request.session:  # a sign-in that has lapsed
        request.session.flush()
    request.session[GUEST_KEY] = guest.pk


def _player_of(user: object, session: SessionBase) -> Player | None:
    if isinstance(user, User):
        return getattr(user, "player", None)
    guest_id = session.get(GUEST_KEY)
    return _guest.first(guest_id) if guest_id else None


def _keep_alive(session: SessionBase, player: Player) -> None:
    """Each is timed by itself, since a player may have a session on several devices."""
    now = timezone.now()
    if session.get(RENEWED_KEY, 0) < (now - RENEW_EVERY).timestamp():
        session[RENEWED_KEY] = int(now.timestamp())  # saving a session moves its expiry on
    if player.seen_at < now - RENEW_EVERY:
        player.seen_at = now
        Player.objects.filter(pk=player.pk).update(seen_at=now)
