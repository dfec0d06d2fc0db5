"""A player's matches, as one visitor may see them."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from accounts.models import Player
from engine.rules import Seat, partner_of, team_of
from games.models import Career, Match, Participant, Showing

from .outcomes import last_holder


class Row(NamedTuple):
    showing: Showing
    match: Match
    us: int
    them: int
    partner: Participant | None  # none for a bot
    opponents: list[Participant | None]


def seen_by(visitor: Player | None, player: Player, against_bots: bool) -> QuerySet[Showing]:
    """A private match is shown only to those who played in it."""
    showings = Showing.objects.filter(player=player, against_bots__in=[against_bots])  # SQLite indexes IN
    if visitor == player:
        return showings
    was_there = Participant.objects.filter(match=OuterRef("participant__match"), player=visitor)
    public = Q(participant__match__public=True)
    return showings.filter(public | Exists(was_there) if visitor else public)


def history_of(showings: QuerySet[Showing]) -> QuerySet[Showing]:
    people = Prefetch("participant__match__participants", Participant.objects.select_related("player"))
    return showings.order_by("-settlement_id").select_related("participant__match").prefetch_related(people)


def only_against_bots(player: Player) -> bool:
    return list(Career.objects.filter(player=player).values_list("against_bots", flat=True)) == [True]


def rows(showings: Iterable[Showing]) -> list[Row]:
    return [_row(showing, showing.participant.match, showing.participant.seat) for showing in showings]


def _row(showing: Showing, match: Match, seat: Seat) -> Row:
    people = list(match.participants.all())
    score, team = (match.score_0, match.score_1), team_of(seat)
    return Row(
        showing,
        match,
        us=score[team],
        them=score[1 - team],
        partner=last_holder(people, partner_of(seat)),
        opponents=[last_holder(people, (seat + step) % 4) for step in (1, 3)],
    )
