from collections import Counter

from django import template

from accounts.models import Player
from engine.rules import team_of
from games.groups.models import Group
from games.groups.periods import Period
from games.scorekeeper.models import Chair

register = template.Library()


@register.simple_tag
def with_real_cards(group: Group, period: Period) -> list[tuple[Player, int, int]]:
    """Each player's wins and matches. They stand apart, since no rating counts them."""
    chairs = Chair.objects.filter(
        match__sheet__group=group,
        match__winner__isnull=False,
        match__started_at__gte=period.since,
        match__started_at__lt=period.until,
    )
    if not (rows := list(chairs.values_list("player", "seat", "match__winner"))):
        return []
    same = dict(group.members.exclude(same_as=None).values_list("player", "same_as__player"))
    played = Counter(same.get(pk, pk) for pk, _seat, _winner in rows)
    won = Counter(same.get(pk, pk) for pk, seat, winner in rows if team_of(seat) == winner)
    players = Player.objects.in_bulk(played)
    best_first = sorted(players, key=lambda pk: (played[pk] - 2 * won[pk], pk))
    return [(players[pk], won[pk], played[pk]) for pk in best_first]
