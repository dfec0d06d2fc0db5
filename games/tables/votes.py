"""What the people at a table agree on. Bots, and seats that a bot is covering, go along with them."""

from enum import StrEnum

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.rules import team_of
from games.core.declined import Declined
from games.core.modes import mode_of
from games.models import Seat, Table

from .locking import locked_table, seat_of, tell_table
from .matches import concede


class Vote(StrEnum):
    NEXT = "next"  # done with the score sheet; only rooms keep it, and deal when everyone is
    PAUSE = "pause"  # needs everyone
    RESUME = "resume"  # needs more than half
    CONCEDE = "concede"  # needs the team
    REMATCH = "rematch"  # the schedule waits a while for everyone


def vote(table_id: int, player_id: int | None, motion: Vote) -> None:
    with locked_table(table_id) as table:
        seat = seat_of(table, player_id)
        if motion not in _open_motions(table):
            raise Declined(_("The table has moved on, so that no longer applies."))
        if motion not in seat.votes:
            seat.votes, seat.voted_at = sorted([*seat.votes, motion]), timezone.now()
        seat.covered = False
        seat.save()
        settle(table)


def refuse(table_id: int, player_id: int | None, motion: Vote) -> None:
    """Withdraws or turns down a proposal to pause or to concede."""
    with locked_table(table_id) as table:
        own = seat_of(table, player_id)
        team, others = team_of(own.number), table.seats.exclude(pk=own.pk)
        if motion is Vote.PAUSE and any(motion in seat.votes for seat in others):
            tell_table(table, _("%(name)s said no to a pause."), own.player)
        for seat in table.seats.all():
            if motion is Vote.PAUSE or (motion is Vote.CONCEDE and team_of(seat.number) == team):
                seat.votes = [other for other in seat.votes if other != motion]
                seat.save()


def end_pause(table_id: int) -> None:
    with locked_table(table_id) as table:
        if table.paused_at:
            _resume(table)


def settle(table: Table) -> None:
    """Carries out whatever is now agreed. Call it whenever a vote or a voter has changed."""
    if table.match is None:
        return
    voters = list(table.seats.filter(player__isnull=False, covered=False))
    motions = _open_motions(table)

    def agreed(motion: Vote, seats: list[Seat]) -> bool:
        return motion in motions and bool(seats) and all(motion in seat.votes for seat in seats)

    for team in (0, 1):
        if agreed(Vote.CONCEDE, [seat for seat in voters if team_of(seat.number) == team]):
            concede(table.match, team)
            _resume(table)
            return
    if agreed(Vote.PAUSE, voters):
        table.paused_at = timezone.now()
        table.seats.update(votes=[])
    elif Vote.RESUME in motions and 2 * sum(Vote.RESUME in seat.votes for seat in voters) > len(voters):
        _resume(table)


def _open_motions(table: Table) -> set[Vote]:
    if table.match is None:
        return set()
    if table.match.finished_at:
        return {Vote.REMATCH} if mode_of(table).has_rematch else set()
    if table.paused_at:
        return {Vote.RESUME, Vote.CONCEDE}
    return {Vote.PAUSE, Vote.CONCEDE}


def _resume(table: Table) -> None:
    table.paused_at, table.resumed_at = None, timezone.now()
    table.seats.update(votes=[])
