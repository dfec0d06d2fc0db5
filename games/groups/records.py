"""How often each player has played and won in a group: in all, with each partner and against each rival."""

from collections import Counter
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.core.cache import cache

from engine.rules import team_of
from games.core.days import start_of, today
from games.stats.models import DECIDED, Outcome, PlayerResult

from .models import Group

ALL, WITH, AGAINST = "all", "with", "against"
WORTH_KEEPING = 200  # matches
Key = tuple[str, int, int]  # how, a player, and the other; for ALL, the player again


class Records(NamedTuple):
    played: Counter[Key]
    won: Counter[Key]

    def note(self, key: Key, has_won: bool) -> None:
        self.played[key] += 1
        self.won[key] += has_won


def records_of(group: Group, since: datetime, until: datetime) -> Records:
    """With each person's entries joined. A long past is counted once a day, and tonight every time."""
    tonight = max(since, min(until, start_of(today())))
    count = group.matches.filter(played_at__gte=since, played_at__lt=tonight, match__counted=True).count()
    if count < WORTH_KEEPING:
        parts = [_count(group, since, until)]
    else:
        key = f"records:{group.slug}:{group.recounts}:{since.timestamp()}:{tonight.timestamp()}:{count}"
        if (past := cache.get(key)) is None:
            cache.set(key, past := _count(group, since, tonight), 24 * 3600)
        parts = [past, _count(group, tonight, until)]
    same, joined = (
        dict(group.members.exclude(same_as=None).values_list("player", "same_as__player")),
        Records(Counter(), Counter()),
    )
    for part in parts:
        for (how, *players), played in part.played.items():
            one, other = (same.get(player, player) for player in players)
            if how == ALL or one != other:
                joined.played[how, one, other] += played
                joined.won[how, one, other] += part.won[how, players[0], players[1]]
    return joined


def _count(group: Group, since: datetime, until: datetime) -> Records:
    matches = group.matches.filter(played_at__gte=since, played_at__lt=until).values("match")
    results = PlayerResult.objects.filter(settlement__match__in=matches, outcome__in=DECIDED).order_by(
        "settlement"
    )
    records = Records(Counter(), Counter())
    for _match, rows in groupby(
        results.values_list("settlement", "player", "partner", "participant__seat", "outcome"), itemgetter(0)
    ):
        people = {player: (partner, team_of(seat), outcome) for _id, player, partner, seat, outcome in rows}
        # A pair's match is one that both saw through.
        stayed = {
            player: partner for player, (partner, _team, outcome) in people.items() if outcome != Outcome.LEFT
        }
        for player, (partner, team, outcome) in people.items():
            has_won = outcome == Outcome.WON
            records.note((ALL, player, player), has_won)
            if player in stayed and stayed.get(partner) == player:
                records.note((WITH, player, partner), has_won)
            for other in (other for other in people if people[other][1] != team):
                records.note((AGAINST, player, other), has_won)
    return records
