"""A player's matches, as one visitor may see them."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from accounts.models import Player
from engine.rules import Seat, partner_of, team_of
from games.models import Match, Participant

from .models import Career, PlayerResult
from .outcomes import last_holder


class Row(NamedTuple):
    result: PlayerResult
    match: Match
    us: int
    them: int
    partner: Participant | None  # none for a bot
    opponents: list[Participant | None]


def seen_by(visitor: Player | None, player: Player, against_bots: bool) -> QuerySet[PlayerResult]:
    """A private match is shown only to those who played in it."""
    results = PlayerResult.objects.filter(player=player, against_bots__in=[against_bots])  # SQLite indexes IN
    if visitor == player:
        return results
    was_there = Participant.objects.filter(match=OuterRef("participant__match"), player=visitor)
    public = Q(participant__match__public=True)
    return results.filter(public | Exists(was_there) if visitor else public)


def history_of(results: QuerySet[PlayerResult]) -> QuerySet[PlayerResult]:
    people = Prefetch("participant__match__participants", Participant.objects.select_related("player"))
    return results.order_by("-settlement_id").select_related("participant__match").prefetch_related(people)


def only_against_bots(player: Player) -> bool:
    return list(Career.objects.filter(player=player).values_list("against_bots", flat=True)) == [True]


def rows(results: Iterable[PlayerResult]) -> list[Row]:
    return [_row(result, result.participant.match, result.participant.seat) for result in results]


def _row(result: PlayerResult, match: Match, seat: Seat) -> Row:
    people = list(match.participants.all())
    score, team = (match.score_0, match.score_1), team_of(seat)
    return Row(
        result,
        match,
        us=score[team],
        them=score[1 - team],
        partner=last_holder(people, partner_of(seat)),
        opponents=[last_holder(people, (seat + step) % 4) for step in (1, 3)],
    )
