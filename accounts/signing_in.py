"""What becomes of a browser's player when someone signs in or out."""

from django.db import transaction
from django.http import HttpRequest

from .guests import GUEST_KEY, new_player, remember_player
from .models import Player, User
from .signals import guest_signed_in, identity_changed, sessions_changed


def signed_in(request: HttpRequest, user: User, **signal: object) -> None:
    """The browser's guest becomes the account's player, or is merged into the one that it has."""
    with transaction.atomic():
        # The locks make a second sign-in, to this account or by this guest, wait for the first.
        # They spare the keys, or a table that adds a row for this player could deadlock with them.
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        guest_id = request.session.get(GUEST_KEY, 0)
        guest = Player.objects.select_for_update(no_key=True).filter(pk=guest_id, user=None).first()
        player = Player.objects.filter(user=user).first()
        if guest:
            sessions_changed.send(None, player_id=guest.pk)
        if guest and player:
            _merge(guest, player)
        elif guest:
            player, guest.user = guest, user
            guest.save(update_fields=["user"])
        remember_player(request, player or new_player(user))
    request.session.pop(GUEST_KEY, None)


def signed_out(request: HttpRequest, user: User | None, **signal: object) -> None:
    request.session.flush()  # Django would only after this, too late for the sockets that look now
    remember_player(request, None)
    if user:
        _check_sessions(user)


def user_saved(instance: User, update_fields: frozenset[str] | None, **signal: object) -> None:
    """A new password or a deactivation ends sessions, whether it came from a page, the admin or a command."""
    if update_fields != frozenset({"last_login"}):
        _check_sessions(instance)


def _check_sessions(user: User) -> None:
    if player := Player.objects.filter(user=user).first():
        sessions_changed.send(None, player_id=player.pk)


def _merge(guest: Player, player: Player) -> None:
    player.preferences = guest.preferences | player.preferences
    if not player.named:
        player.name, player.avatar, player.named = guest.name, guest.avatar, guest.named
    player.save(update_fields=["name", "avatar", "named", "preferences"])
    guest_signed_in.send(None, guest=guest, player=player)
    transaction.on_commit(lambda: identity_changed.send(None, player=player), robust=True)
