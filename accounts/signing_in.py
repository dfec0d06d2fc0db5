"""What becomes of a browser's guest when someone signs in or out."""

from collections.abc import Iterable
from datetime import timedelta

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from .addresses import addresses_of, owner_of
from .guests import GUEST_KEY, current_player, guest_set_aside, new_player, remember_player, set_aside
from .models import Player, User
from .signals import guest_claimed, identity_changed, sessions_changed, signed_up


def signed_in(request: HttpRequest, user: User, **signal: object) -> None:
    """The guest is only set aside, since whoever signs in may have borrowed the phone."""
    if secret := request.COOKIES.get(settings.CSRF_COOKIE_NAME):
        # Django has just changed it, which breaks every form in other tabs. The origin is checked as well.
        request.META["CSRF_COOKIE"] = secret
    guest = Player.objects.filter(pk=request.session.pop(GUEST_KEY, 0), user=None).first()
    with transaction.atomic():
        _lock(user)
        player = Player.objects.filter(user=user).first()
        if player is None and guest and not guest.has_history():
            player = adopt(guest, user)
        remember_player(request, player or new_player(user))
    if guest and guest != player:
        set_aside(request, guest)
        sessions_changed.send(None, player_id=guest.pk)


def signed_out(request: HttpRequest, user: User | None, **signal: object) -> None:
    request.session.flush()  # Django would only after this, too late for the sockets that look now
    remember_player(request, None)
    if user:
        recheck_sessions(user)


def adopt(guest: Player, user: User) -> Player | None:
    """Makes the guest a new account's player, unless another request has just done so."""
    if not Player.objects.filter(pk=guest.pk, user=None).update(user=user):
        return None
    guest.user = user
    signed_up.send(None, player=guest)
    sessions_changed.send(None, player_id=guest.pk)
    return guest


def undo_sign_up(request: HttpRequest, owner: User) -> None:
    """They signed up with the email of an account that they have now recovered. They get their guest back."""
    twin, player = request.user, current_player(request)
    if not (isinstance(twin, User) and player) or twin == owner or twin.is_staff or guest_set_aside(request):
        return
    if owner_of(twin.email) == owner and twin.date_joined > timezone.now() - timedelta(days=3):
        auth.logout(request)
        with transaction.atomic():
            Player.objects.filter(pk=player.pk).update(user=None)
            User.objects.filter(pk=twin.pk).delete()
        request.session[GUEST_KEY] = player.pk


@transaction.atomic
def claim(guest_id: int, user: User) -> None:
    """Merges a guest into the account's player, once its owner has said that they are one person."""
    _lock(user)
    guest = Player.objects.select_for_update(no_key=True).filter(pk=guest_id, user=None).first()
    if guest is None:
        return
    player = Player.objects.get(user=user)
    player.preferences = guest.preferences | player.preferences
    if not (player.named or player.has_history()):  # nobody knows the account by its given name yet
        player.name, player.avatar, player.named = guest.name, guest.avatar, guest.named
    player.save(update_fields=["name", "avatar", "named", "preferences"])
    guest_claimed.send(None, guest=guest, player=player)
    transaction.on_commit(lambda: identity_changed.send(None, player=player), robust=True)


@transaction.atomic
def join_accounts(users: Iterable[User]) -> User:
    """Makes one account of those that one person made with one email. The one in use stays."""

    def in_use(user: User) -> tuple[object, ...]:
        return user.is_active, is_kept(user), user.last_login or user.date_joined

    def is_kept(user: User) -> bool:
        return user.is_staff or any(address["verified"] for address in addresses_of(user))

    *twins, kept = sorted(users, key=in_use)
    for twin in twins:
        if twin.is_active and not is_kept(twin) and Player.objects.filter(user=kept).exists():
            player = Player.objects.filter(user=twin).first()
            SocialAccount.objects.filter(user=twin).update(user=kept)
            twin.delete()
            if player:
                claim(player.pk, kept)
    return kept


def user_saved(instance: User, update_fields: frozenset[str] | None, **signal: object) -> None:
    """A new password or a deactivation ends sessions, whether it came from a page, the admin or a command."""
    if update_fields != frozenset({"last_login"}):
        recheck_sessions(instance)


def recheck_sessions(user: User) -> None:
    if player := Player.objects.filter(user=user).first():
        sessions_changed.send(None, player_id=player.pk)


def _lock(user: User) -> None:
    """It spares the key, or a table that adds a row for this player could deadlock with it."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
