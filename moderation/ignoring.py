"""A player's own mute or block of another."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.signals import identity_changed

HEAR, MUTE, BLOCK = STANCES = ("hear", "mute", "block")
MOST_IGNORED = 1000


def stance_of(player: Player | None, other: Player) -> str:
    ignore = player.ignores.filter(other=other).first() if player else None
    return HEAR if ignore is None else BLOCK if ignore.blocks else MUTE


def take_stance(player: Player, other: Player, stance: str) -> None:
    if stance == HEAR:
        player.ignores.filter(other=other).delete()
    elif player.ignores.exclude(other=other).count() >= MOST_IGNORED:
        full = _("You can mute or block at most %(most)s players. Undo some from your account page.")
        raise ValidationError(full % {"most": MOST_IGNORED})
    else:
        player.ignores.update_or_create(other=other, defaults={"blocks": stance == BLOCK})
    identity_changed.send(None, player=player)
