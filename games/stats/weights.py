"""How far a rated match moves the ratings, so that people who agree on a result gain little by it."""

from collections import Counter
from datetime import timedelta

from engine.rules import team_of
from games.core.stored import load_result
from games.models import Match

from .models import PlayerResult

FEWEST_HANDS = 3  # that were scored, in a match that was conceded or abandoned
REMEMBERED = timedelta(days=7)


def weight_of(match: Match) -> float:
    if match.conceded or match.winner is None:
        results = [load_result(result) for result in match.hands.values_list("result", flat=True) if result]
        if sum(result.takings is not None for result in results) < FEWEST_HANDS:
            return 0
    return 1 / (1 + _earlier_meetings(match))


def _earlier_meetings(match: Match) -> int:
    """Of the two opponents who have lately met most often."""
    teams = {one.player_id: team_of(one.seat) for one in match.participants.exclude(player=None)}
    lately = PlayerResult.objects.filter(
        player__in=teams,
        settlement__match__rated=True,
        settlement__match__started_at__gt=match.started_at - REMEMBERED,
    )
    sides: dict[int, tuple[list[int], list[int]]] = {}
    for settlement, player in lately.values_list("settlement", "player"):
        sides.setdefault(settlement, ([], []))[teams[player]].append(player)
    meetings = Counter((one, other) for ours, theirs in sides.values() for one in ours for other in theirs)
    return max(meetings.values(), default=0)
