"""What the people at a table agree on. Bots, and seats that a bot is covering, go along with them."""

from enum import StrEnum

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.rules import team_of
from games.core.declined import Declined
from games.core.modes import mode_of
from games.models import Seat, Table

from .locking import forget_past_players, locked_table, seat_of, vacate
from .matches import begin_match, concede


class Vote(StrEnum):
    NEXT = "next"  # done with the score sheet; only rooms keep it, and deal when everyone is
    PAUSE = "pause"  # needs everyone
    RESUME = "resume"  # needs more than half
    CONCEDE = "concede"  # needs the team
    REMATCH = "rematch"  # needs everyone


def vote(table_id: int, player_id: int | None, motion: Vote) -> None:
    with locked_table(table_id) as table:
        seat = seat_of(table, player_id)
        if motion not in _open_motions(table):
            raise Declined(_("The table has moved on, so that no longer applies."))
        seat.votes = sorted({*seat.votes, motion})
        seat.covered = False
        seat.save()
        settle(table)


def refuse(table_id: int, player_id: int | None, motion: Vote) -> None:
    """Withdraws or turns down a proposal to pause or to concede."""
    with locked_table(table_id) as table:
        team = team_of(seat_of(table, player_id).number)
        for seat in table.seats.all():
            if motion is Vote.PAUSE or (motion is Vote.CONCEDE and team_of(seat.number) == team):
                seat.votes = [other for other in seat.votes if other != motion]
                seat.save()


def end_pause(table_id: int) -> None:
    with locked_table(table_id) as table:
        if table.paused_at:
            _resume(table)


def next_match(table_id: int, match_id: int) -> None:
    """Goes on to a rematch without a vote."""
    with locked_table(table_id) as table:
        if table.match_id == match_id:
            _rematch(table)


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
    elif agreed(Vote.REMATCH, voters):
        _rematch(table)


def _open_motions(table: Table) -> set[Vote]:
    if table.match is None:
        return set()
    if table.match.finished_at:
        return {Vote.REMATCH}
    if table.paused_at:
        return {Vote.RESUME, Vote.CONCEDE}
    return {Vote.PAUSE, Vote.CONCEDE}


def _resume(table: Table) -> None:
    table.paused_at, table.resumed_at = None, timezone.now()
    table.seats.update(votes=[])


def _rematch(table: Table) -> None:
    """If someone has gone, the table waits again, so that a friend or a bot can have the seat."""
    mode = mode_of(table)
    mode.between_matches(table)
    table.mode = (mode.rematch_as or mode).name
    for seat in table.seats.filter(covered=True):  # nobody is dealt into a match that they did not ask for
        vacate(table, seat)
    table.resumed_at = timezone.now()
    if table.seats.filter(Q(open=True) | Q(past_players__isnull=False), player=None).exists():
        table.match = None
        table.seats.update(votes=[])
        forget_past_players(table)
        table.seats.filter(player=None).update(open=True)
    else:
        begin_match(table)
