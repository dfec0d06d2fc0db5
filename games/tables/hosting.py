"""What the host may do with other people's seats, and who may watch."""

from django.utils.translation import gettext_lazy as _

from engine.rules import Seat
from games.core.declined import Declined
from games.core.modes import mode_of
from games.models import Table

from .locking import give_seat, locked_table, require_host
from .seating import end_if_empty


def swap(table_id: int, host_id: int | None, one: Seat, other: Seat) -> None:
    with locked_table(table_id) as table:
        _require_waiting_host(table, host_id)
        first, second = table.seats.get(number=one), table.seats.get(number=other)
        movers = [(seat.player_id, seat.taken_at) for seat in (first, second)]
        give_seat(first, None)  # for a moment, since nobody may hold two seats
        give_seat(second, *movers[0])
        give_seat(first, *movers[1])


def remove(table_id: int, host_id: int | None, number: Seat, bars: bool) -> None:
    """Frees a seat. If it `bars`, its player is also kept from sitting at this table again."""
    with locked_table(table_id) as table:
        _require_waiting_host(table, host_id)
        seat = table.seats.get(number=number)
        if seat.player_id is None or seat.player_id == host_id:
            raise Declined(_("There is nobody to remove from that seat."))
        if bars and mode_of(table).may_bar(table, seat.player_id):
            table.barred.add(seat.player_id)
        give_seat(seat, None)


def let_back(table_id: int, host_id: int | None) -> None:
    with locked_table(table_id) as table:
        require_host(table, host_id)
        table.barred.clear()


def allow_watching(table_id: int, host_id: int | None, allowed: bool) -> None:
    with locked_table(table_id) as table:
        require_host(table, host_id)
        table.watchable = allowed


def allow_newcomers(table_id: int, host_id: int | None, allowed: bool) -> None:
    with locked_table(table_id) as table:
        require_host(table, host_id)
        table.allows_newcomers = allowed
        if not allowed:
            table.seats.update(newcomer=None)
            end_if_empty(table)


def allow_strangers(table_id: int, host_id: int | None, allowed: bool) -> None:
    """Lists a match against bots in the lobby, where anyone can take a bot's seat from the next deal."""
    with locked_table(table_id) as table:
        require_host(table, host_id)
        if table.code or mode_of(table).is_matchmade or not mode_of(table).allows_newcomers:
            raise Declined(_("That can be changed only when you play alone."))
        table.public = allowed
        table.allows_newcomers |= allowed


def _require_waiting_host(table: Table, player_id: int | None) -> None:
    require_host(table, player_id)
    if table.match_id:
        raise Declined(_("Seats can be changed only before the match starts."))
