"""From one match to the next. `away` is whoever has a place at the table and no page open there."""

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.core.declined import Declined
from games.core.modes import mode_of
from games.models import Table

from .locking import clear_seats, give_seat, locked_table, require_host
from .matches import abandon, begin_match
from .votes import Vote


def play_again(table_id: int, match_id: int, away: frozenset[int] = frozenset()) -> None:
    """With those who asked. The others keep their seats, and the table waits to be started."""
    with locked_table(table_id) as table:
        if table.match_id == match_id:
            silent = {s.player_id for s in table.seats.all() if s.player_id and Vote.REMATCH not in s.votes}
            table.seats.filter(player__in=silent).update(covered=True)
            _rotate(table, away)
            _go_on(table, waits=table.seats.filter(player__in=silent).exists())


def next_match(table_id: int, match_id: int, away: frozenset[int] = frozenset()) -> None:
    """Without a vote. A match that is still running is abandoned."""
    with locked_table(table_id) as table:
        if table.match_id == match_id:
            abandon(table)
            _rotate(table, away)
            _go_on(table, waits=False)


def change_set_up(table_id: int, host_id: int | None, away: frozenset[int] = frozenset()) -> None:
    """The host takes a table whose match is over back to the waiting room."""
    with locked_table(table_id) as table:
        require_host(table, host_id)
        if table.match is None:
            return
        if not table.match.finished_at:
            raise Declined(_("The rules cannot change during a match."))
        _rotate(table, away)
        wait_again(table)


def wait_again(table: Table) -> None:
    mode = mode_of(table)
    table.mode = (mode.rematch_as or mode).name
    table.match, table.paused_at, table.resumed_at = None, None, timezone.now()
    table.seats.update(newcomer=None)
    clear_seats(table)


def _rotate(table: Table, away: frozenset[int]) -> None:
    for seat in table.seats.exclude(newcomer=None).exclude(newcomer__in=away):
        assert seat.newcomer_id
        give_seat(seat, player_id := seat.newcomer_id)
        mode_of(table).seated(table, player_id, None)
    mode_of(table).between_matches(table, away)
    table.seats.filter(player__in=away).update(covered=True)


def _go_on(table: Table, *, waits: bool) -> None:
    """If someone has gone, the table waits, so that a friend or a bot can have the seat."""
    seats = list(table.seats.all())
    wait_again(table)
    if not (waits or any(s.vacated for s in seats)) and any(s.player_id and not s.covered for s in seats):
        begin_match(table)
