"""Giving and lifting sanctions. Each action locks the player first, and then their tables."""

from datetime import datetime

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, User
from accounts.signals import identity_changed, sessions_changed
from games.core.announce import EVERYONE, tell
from games.people.leaving import leave_everything

from .models import Act, Entry, Offence, Sanction

LIFTED = _("A moderator has lifted this")


def may_sanction(moderator: User, player: Player) -> bool:
    """Staff answer only to superusers, so a moderator cannot lift their own sanction either."""
    return moderator.is_superuser or not (player.user and (player.user.is_staff or player.user.is_superuser))


@transaction.atomic
def impose(moderator: User, sanction: Sanction, new_name: str = "") -> None:
    player = locked(sanction.player_id)
    if sanction.kind == Act.RENAME:
        sanction.old_name = player.name
        player.name, player.named = new_name, True  # or signing in as a guest would bring the guest's name
        player.save(update_fields=["name", "named"])
    sanction.save()
    Entry.note(moderator, sanction.kind, player=player, sanction=sanction, report=sanction.report)
    # Told first, so that a banned player's page says why before it loses its seat.
    tell(EVERYONE, lambda: _in_a_line(sanction), player.pk, reload=sanction.kind == Act.BAN)
    enforce(player.pk)


@transaction.atomic
def lift(moderator: User, sanction: Sanction) -> None:
    player = locked(sanction.player_id)
    if player.sanctions.filter(pk=sanction.pk, lifted_at=None).update(lifted_at=timezone.now(), read_at=None):
        tell(EVERYONE, lambda: f"{LIFTED} · {sanction.headline}", player.pk)
        Entry.note(moderator, Act.LIFT, player=player, sanction=sanction)
        enforce(player.pk)


@transaction.atomic
def mark_read(player_id: int, up_to: int) -> None:
    """Not one that was given after their page was drawn."""
    player = locked(player_id)
    player.sanctions.filter(pk__lte=up_to, read_at=None).update(read_at=timezone.now())
    restate(player)


@transaction.atomic
def enforce(player_id: int) -> None:
    """Makes the player's row, their seats and their open tables obey their sanctions."""
    player = locked(player_id)
    restate(player)
    if player.is_banned:
        sessions_changed.send(None, player_id=player.pk)
        leave_everything(player)
    else:
        transaction.on_commit(lambda: identity_changed.send(None, player=player), robust=True)


def restate(player: Player) -> None:
    """Of several sanctions of one kind, the last to end counts."""
    standing = player.sanctions.filter(lifted_at=None)
    ends: dict[str, datetime | None] = dict(standing.order_by().values_list("kind").annotate(Max("until")))
    player.muted_until, player.banned_until = ends.get(Act.MUTE), ends.get(Act.BAN)
    player.name_locked_until = ends.get(Act.RENAME)
    player.has_unread_sanction = player.sanctions.filter(read_at=None).exists()
    player.save(update_fields=["muted_until", "banned_until", "name_locked_until", "has_unread_sanction"])


def locked(player_id: int) -> Player:
    # Sparing the key, or a table that adds a row for this player could deadlock with it.
    return Player.objects.select_for_update(no_key=True).get(pk=player_id)


def _in_a_line(sanction: Sanction) -> str:
    offence = "" if sanction.offence == Offence.OTHER else sanction.get_offence_display()
    words = sanction.words and f"\u2068{sanction.words}\u2069"  # isolated, so that they reorder nothing
    return " · ".join(filter(None, [sanction.headline, offence, words, sanction.term]))
