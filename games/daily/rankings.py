"""Who stands where in a set, and for how many days a player has come back."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games.core.days import DAY, today
from games.friends.friendship import friends_of
from games.groups.models import Group

from .models import DealSet, Entry

TOP = 25
MOST_GROUPS = 10


class Standing(NamedTuple):
    place: int
    player: Player
    against_par: int
    by_deal: list[int]


def standings(entries: Iterable[Entry], par: list[int]) -> list[Standing]:
    """Of entries that come best first. Equal totals share a place."""
    places: dict[int, int] = {}
    return [
        Standing(
            places.setdefault(entry.total, position),
            entry.player,
            entry.total - sum(par),
            [margin - of_deal for margin, of_deal in zip(entry.margins, par, strict=True)],
        )
        for position, entry in enumerate(entries, 1)
    ]


def results_in(deal_set: DealSet) -> QuerySet[Entry]:
    finished = deal_set.entries.filter(counts=True, finished_at__isnull=False).select_related("player")
    return finished.exclude(player__banned_until__gt=timezone.now()).order_by("-total", "finished_at")


def public_ranking(deal_set: DealSet, par: list[int]) -> list[Standing]:
    """Accounts only, since a guest costs nothing to make and so can peek."""
    return standings(results_in(deal_set).filter(is_listed=True, player__user__isnull=False)[:TOP], par)


def group_rankings(deal_set: DealSet, par: list[int], player: Player) -> list[tuple[Group, list[Standing]]]:
    groups = Group.objects.filter(members__player=player, members__is_visitor=False).order_by("-members__pk")
    return [
        (group, standings(results_in(deal_set).filter(player__in=members), par))
        for group in groups[:MOST_GROUPS]
        for members in [group.members.filter(is_visitor=False).values("player")]
    ]


def friends_ranking(deal_set: DealSet, par: list[int], player: Player) -> list[Standing]:
    """Empty until a friend has played."""
    people = [player.pk, *friends_of(player.pk).values_list("pk", flat=True)]
    ranking = standings(results_in(deal_set).filter(player__in=people), par)
    return ranking if any(one.player != player for one in ranking) else []


def streak_of(player: Player) -> int:
    """Days in a row. Today's deals may still be to come."""
    finished = player.entries.filter(counts=True, finished_at__isnull=False)
    days = set(finished.values_list("deal_set__day", flat=True))
    day, streak = today() if today() in days else today() - DAY, 0
    while day in days:
        day, streak = day - DAY, streak + 1
    return streak
