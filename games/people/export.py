"""All that the site keeps about one player."""

from allauth.socialaccount.models import SocialAccount
from django.core.paginator import Paginator

from accounts.addresses import addresses_of
from accounts.models import Player, User
from games import stats
from games.models import Participant
from games.records import record_of
from games.stored import Json

from .signals import exporting

#: Bounds the time and memory of one download. A longer history comes in several parts.
MATCHES_A_PART = 200
MOST_MESSAGES = 10_000  # the latest


def parts_of(player: Player) -> "Paginator[Participant]":
    """Oldest first, so that a new match does not shift the parts already downloaded."""
    return Paginator(player.participations.select_related("match").order_by("pk"), MATCHES_A_PART)


def export(player: Player, part: str | None) -> Json:
    page = parts_of(player).get_page(part)
    seats = player.seats.select_related("table")
    memberships = player.memberships.filter(visiting=False).select_related("group")
    data: Json = {
        "format": "baloot-player/1",
        "part": page.number,
        "parts": page.paginator.num_pages,
        "player": _fields(player, "slug", "name", "avatar", "preferences", "created_at", "seen_at"),
        "rating": stats.rating_of(player.pk) if player.user else None,
        "account": _account(player.user) if player.user else None,
        "groups": [_fields(member.group, "slug", "name") for member in memberships],
        "seats": [{"table": seat.table.slug, "seat": seat.number} for seat in seats],
        "matches": [_match(participant) for participant in page],
        "ignores": [
            _fields(ignore.other, "slug", "name") | {"blocks": ignore.blocks}
            for ignore in player.ignores.select_related("other").order_by("pk")
        ],
        "messages": list(player.messages.order_by("-pk").values("phrase", "text", "said_at")[:MOST_MESSAGES]),
    }
    exporting.send(None, player=player, data=data)
    return data


def _account(user: User) -> Json:
    return _fields(user, "date_joined", "last_login") | {
        "emails": addresses_of(user),
        "google": list(SocialAccount.objects.filter(user=user).values_list("extra_data", flat=True)),
    }


def _match(participant: Participant) -> Json:
    match = participant.match
    return _fields(match, "slug", "started_at", "finished_at", "winner", "rated") | {
        "seat": participant.seat,
        "left_early": participant.left_at_seq is not None,
        "score": [match.score_0, match.score_1],
        "record": record_of(match) if match.finished_at else None,  # a record holds every deck
    }


def _fields(row: object, *names: str) -> Json:
    return {name: getattr(row, name) for name in names}
