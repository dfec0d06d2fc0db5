"""All that the site keeps about one player."""

from allauth.socialaccount.models import SocialAccount
from django.core.paginator import Paginator

from accounts.addresses import addresses_of
from accounts.models import Player, User
from games.core.finished import load_finished, may_see_cards
from games.core.modes import mode_of
from games.core.player_data import player_data
from games.core.stored import Json
from games.models import Participant
from games.play.records import record_of

#: Bounds the time and memory of one download. A longer history comes in several parts.
MATCHES_A_PART = 200


def parts_of(player: Player) -> "Paginator[Participant]":
    """Oldest first, so that a new match does not shift the parts already downloaded."""
    return Paginator(player.participations.select_related("match").order_by("pk"), MATCHES_A_PART)


def export(player: Player, part: str | None) -> Json:
    page = parts_of(player).get_page(part)
    data: Json = {
        "format": "baloot-player/1",
        "part": page.number,
        "parts": page.paginator.num_pages,
        "player": _fields(player, "slug", "name", "avatar", "preferences", "created_at", "seen_at"),
        "account": _account(player.user) if player.user else None,
        "matches": [_match(participant) for participant in page],
    }
    for each in player_data:
        data |= each.export(player)
    return data


def _account(user: User) -> Json:
    return _fields(user, "date_joined", "last_login") | {
        "emails": addresses_of(user),
        "google": list(SocialAccount.objects.filter(user=user).values_list("extra_data", flat=True)),
    }


def _match(participant: Participant) -> Json:
    match = participant.match
    return _fields(match, "slug", "started_at", "finished_at", "winner", "rated") | {
        "practice": not mode_of(match).counts_in_stats,
        "seat": participant.seat,
        "left_early": participant.left_at_seq is not None,
        "score": [match.score_0, match.score_1],
        "record": record_of(load_finished(match)) if may_see_cards(match, participant.player_id) else None,
    }


def _fields(row: object, *names: str) -> Json:
    return {name: getattr(row, name) for name in names}
