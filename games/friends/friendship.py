"""Who is whose friend, and who might be."""

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.limits import Limit
from accounts.models import Ignore, Player
from games.core import online
from games.core.declined import Declined

from .models import Invitation, Request

MOST_FRIENDS = 300  # with the requests that are still unanswered
MOST_LISTED = 30  # requests
SUGGESTED, RECENT_MATCHES = 6, 20
REQUESTS = Limit("friend-requests", most=50, seconds=24 * 3600)  # a player
REQUESTS_TO_ONE = Limit("friend-requests-to", most=3, seconds=24 * 3600)


def friends_of(player_id: int) -> QuerySet[Player]:
    return Player.objects.filter(asked_by__player=player_id, friend_requests__other=player_id)


def requests_to(player_id: int) -> QuerySet[Player]:
    """Newest first."""
    asking = Player.objects.filter(friend_requests__other=player_id, friend_requests__is_declined=False)
    return asking.exclude(asked_by__player=player_id).order_by("-friend_requests__pk")[:MOST_LISTED]


def standing_with(player: Player | None, other: Player) -> str:
    """As `player` may know it: friends, asked, asks, or nothing."""
    if not player:  # a template's `me` is lazy
        return ""
    theirs = Request.objects.filter(player=other, other=player).first()
    if player.friend_requests.filter(other=other).exists():
        return "friends" if theirs else "asked"
    return "asks" if theirs and not theirs.is_declined else ""


def suggestions_for(player: Player) -> QuerySet[Player]:
    """People lately played with. Those who have blocked the player are there too, or it would tell."""
    recent = list(player.participations.order_by("-pk").values_list("match", flat=True)[:RECENT_MATCHES])
    met = Player.objects.filter(participations__match__in=recent).annotate(
        latest=Max("participations__match")
    )
    known = Q(pk=player.pk) | Q(asked_by__player=player) | Q(friend_requests__other=player)
    return met.exclude(known).exclude(pk__in=player.ignores.values("other")).order_by("-latest")[:SUGGESTED]


def is_blocked(one: int, other: int) -> bool:
    return Ignore.objects.filter(blocks=True, player__in=(one, other), other__in=(one, other)).exists()


def ask(player: Player, other: Player) -> None:
    """Asks, or accepts. To someone who is blocked it looks like any request that goes unanswered."""
    if (standing := standing_with(player, other)) in ("friends", "asked") or player == other:
        return
    if player.ignores.filter(other=other, blocks=True).exists():
        raise Declined(_("You have blocked this player. Undo that first."))
    if player.friend_requests.count() >= MOST_FRIENDS:
        raise Declined(_("Your list of friends is full. Remove someone first."))
    if standing != "asks":
        REQUESTS_TO_ONE.spend(f"{player.pk}-{other.pk}")
        REQUESTS.spend(player.pk)
    player.friend_requests.get_or_create(
        other=other, defaults={"is_declined": is_blocked(player.pk, other.pk)}
    )


def decline(player: Player, other: Player) -> None:
    Request.objects.filter(player=other, other=player).update(is_declined=True)


@transaction.atomic
def part(one: int, other: int) -> None:
    """Ends a friendship or takes a request back, and any invitation with it."""
    Request.objects.filter(player__in=(one, other), other__in=(one, other)).delete()
    if Invitation.objects.filter(player__in=(one, other), inviter__in=(one, other)).delete()[0]:
        online.alert([one, other])
