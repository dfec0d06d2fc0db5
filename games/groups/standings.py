"""A group's standings, by player and by pair."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Count, F, Q

from accounts.models import Player
from games.stats.models import DECIDED, Outcome, PlayerResult

from .models import Group

MOST_PAIRS = 10


class Standing(NamedTuple):
    players: tuple[Player, ...]
    matches: int
    wins: int
    place: int  # shared by those who have the same record


def group_standings(group: Group) -> dict[str, list[Standing]]:
    """`players` and `pairs`, the best first, in four queries."""
    results = PlayerResult.objects.filter(settlement__match__at_group__group=group)
    decided = results.filter(outcome__in=DECIDED)
    totals = {"matches": Count("pk"), "wins": Count("pk", filter=Q(outcome=Outcome.WON))}
    # A pair's match is one that both saw through, and it is read from the side of the lower key.
    seen_through = (Outcome.WON, Outcome.LOST)
    together = results.filter(
        outcome__in=seen_through,
        player__lt=F("partner"),
        settlement__results__player=F("partner"),
        settlement__results__partner=F("player"),
        settlement__results__outcome__in=seen_through,
    )
    same = dict(group.members.exclude(same_as=None).values_list("player", "same_as__player"))
    by_player = _joined(decided.values_list("player").annotate(**totals), same)
    by_pair = _joined(together.values_list("player", "partner").annotate(**totals), same)
    people = Player.objects.in_bulk({key for row in by_player + by_pair for key in row[:-2]})
    return {"players": _best_first(by_player, people), "pairs": _best_first(by_pair, people)[:MOST_PAIRS]}


def _joined(rows: Iterable[tuple[int, ...]], same: dict[int, int]) -> list[tuple[int, ...]]:
    """Adds up the rows of someone who has played on two devices."""
    played, won = Counter[tuple[int, ...]](), Counter[tuple[int, ...]]()
    for *keys, matches, wins in rows:
        people = tuple(sorted(same.get(key, key) for key in keys))
        played[people] += matches
        won[people] += wins
    return [(*people, matches, won[people]) for people, matches in played.items()]


def _best_first(rows: Iterable[tuple[int, ...]], people: dict[int, Player]) -> list[Standing]:
    known = [row for row in rows if all(key in people for key in row[:-2])]  # one may have just been deleted
    ranked = sorted(known, key=lambda row: (-row[-1], row[-2], row))
    places: dict[tuple[int, int], int] = {}
    return [
        Standing(tuple(people[key] for key in keys), matches, wins, places.setdefault((matches, wins), place))
        for place, (*keys, matches, wins) in enumerate(ranked, 1)
    ]
