"""A group's standings, by player and by pair, in the order of a rating of its own."""

from collections.abc import Iterable
from typing import NamedTuple

from accounts.models import Player

from .models import Group
from .periods import Period
from .records import AGAINST, ALL, WITH, Records, records_of

MOST_PAIRS = 10
LEVEL = 1500
POINTS = 700  # for winning every match
DOUBT = 10  # even matches that everyone is taken to have played already
ROUNDS = 30


class Standing(NamedTuple):
    players: tuple[Player, ...]
    matches: int
    wins: int
    rating: int
    place: int  # shared by those who have the same rating


class Rivalry(NamedTuple):
    """Wins and losses."""

    friend: Player
    together: tuple[int, int]
    against: tuple[int, int]


class Standings(NamedTuple):
    players: list[Standing]
    pairs: list[Standing]
    own: list[Rivalry]


def group_standings(group: Group, period: Period | None = None, viewer_id: int | None = None) -> Standings:
    period = period or Period("", "")
    records = records_of(group, period.since, period.until)
    strengths = strengths_in(records)
    people = Player.objects.in_bulk(strengths)

    def best_first(rows: Iterable[tuple[str, int, int, float]]) -> list[Standing]:
        rated = [(LEVEL + round(POINTS * strength), (how, one, other)) for how, one, other, strength in rows]
        known = [(rating, key) for rating, key in rated if people.keys() >= {key[1], key[2]}]
        places: dict[int, int] = {}
        return [
            Standing(
                tuple(people[pk] for pk in dict.fromkeys(key[1:])),
                records.played[key],
                records.won[key],
                rating,
                places.setdefault(rating, place),
            )
            for place, (rating, key) in enumerate(sorted(known, key=lambda row: (-row[0], row[1])), 1)
        ]

    def record(how: str, other: int) -> tuple[int, int]:
        return records.won[how, me, other], records.played[how, me, other] - records.won[how, me, other]

    first = (
        group.members.filter(player=viewer_id).values_list("same_as__player", flat=True) if viewer_id else []
    )
    me = next(iter(first), None) or viewer_id or 0
    players = best_first((ALL, pk, pk, strength) for pk, strength in strengths.items())
    pairs = best_first(
        (*key, (2 * records.won[key] - played) / (played + DOUBT))
        for key, played in records.played.items()
        if key[0] == WITH and key[1] < key[2]
    )
    own = [
        Rivalry(row.players[0], record(WITH, row.players[0].pk), record(AGAINST, row.players[0].pk))
        for row in players
    ]
    return Standings(players, pairs[:MOST_PAIRS], [one for one in own if any(one.together + one.against)])


def strengths_in(records: Records) -> dict[int, float]:
    """By least squares: two partners' strengths less their rivals' should be 1 for a win, and -1 for a loss.

    The order of the matches plays no part, and a bot counts as an average player.
    """
    strengths = {one: 0.0 for how, one, _other in sorted(records.played) if how == ALL}
    company: dict[int, list[tuple[int, int]]] = {one: [] for one in strengths}
    for (how, one, other), played in sorted(records.played.items()):
        if how != ALL:
            company[one].append((other, played if how == WITH else -played))
    for _ in range(ROUNDS):
        for one in strengths:
            played, won = records.played[ALL, one, one], records.won[ALL, one, one]
            helped = sum(times * strengths[other] for other, times in company[one])
            strengths[one] = (2 * won - played - helped) / (played + DOUBT)
        # Only their doubt pins the whole group's level, which would otherwise take many rounds to settle.
        drift = sum(strengths.values()) / len(strengths) if len(strengths) > 3 else 0
        strengths = {one: strength - drift for one, strength in strengths.items()}
    return strengths
