"""Inviting a friend, and whether the invitation still stands."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.limits import Limit
from accounts.models import Player
from accounts.prepared import Prepared
from engine.rules import Seat, partner_of
from games.core import online, places
from games.core.declined import Declined
from games.core.loading import load_table
from games.lobby.queue import open_party
from games.models import Table
from games.play.modes import Casual
from games.push.jobs import notify
from games.push.kinds import Kind, register_kind

from .friendship import friends_of
from .models import Invitation

LASTS = timedelta(minutes=30)
INVITATIONS = Limit("invitations", most=60, seconds=3600)  # a player
INVITATIONS_TO_ONE = Limit("invitations-to", most=4, seconds=600)
INVITED = register_kind(Kind("invitation", _("A friend invites me"), _("%(name)s invites you to play."), 600))


def check_may_invite(inviter: Player, friend: Player) -> None:
    if not friends_of(inviter.pk).filter(pk=friend.pk).exists():
        raise Declined(_("You can invite only your friends."))
    if not INVITATIONS_TO_ONE.allows(f"{inviter.pk}-{friend.pk}"):
        raise Declined(_("You have invited them several times. Give them a few minutes."))
    INVITATIONS.spend(inviter.pk)


@transaction.atomic
def invite(inviter: Player, friend: Player, table: Table | None = None, party: str = "") -> None:
    """It takes the place of any earlier one between the two."""
    where = {"table": table, "party": party, "sent_at": timezone.now()}
    invitation, _new = Invitation.objects.update_or_create(player=friend, inviter=inviter, defaults=where)
    online.alert([friend.pk])
    notify(friend.pk, INVITED, reverse("invitation", args=[inviter.slug]), invitation.inviter.name)


def waiting_table_of(player: Player, friend: Player) -> Table | None:
    """So that three taps bring three friends to one table."""
    tables = Table.objects.filter(seats__player=player, match=None, mode=Casual.name)
    latest = tables.filter(active_at__gt=timezone.now() - LASTS).order_by("pk").last()
    is_there = latest and latest.seats.filter(player=friend).exists()
    return latest if latest and (is_there or seat_for(latest.pk, player.pk, friend.pk) is not None) else None


def seat_for(table_id: int, inviter_id: int, player_id: int) -> Seat | None:
    """Opposite the inviter if it can be. None once the inviter has gone, or the player has come."""
    state = load_table(table_id)
    if (own := state.table.seat_of(inviter_id)) is None or player_id in state.table.players:
        return None
    return min(places.free_seats(state, player_id), key=lambda seat: seat != partner_of(own), default=None)


def invitations_to(player_id: int) -> list[Invitation]:
    return _sent_since(player_id, timezone.now() - LASTS)


@Prepared
def _sent_since(player_id: int, since: datetime) -> QuerySet[Invitation]:
    fresh = Invitation.objects.filter(player=player_id, sent_at__gt=since)
    return fresh.select_related("inviter", "table").order_by("-sent_at")


def stands(invitation: Invitation) -> bool:
    if invitation.table_id is None:
        return open_party(invitation.party) is not None
    with suppress(Table.DoesNotExist):  # it has closed this moment
        return seat_for(invitation.table_id, invitation.inviter_id, invitation.player_id) is not None
    return False
