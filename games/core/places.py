"""A person's place at a table: where they are, whether they are there, and where they may go."""

from collections.abc import Callable, Container, Iterable, Iterator
from enum import Enum, auto

from engine.rules import Seat

from . import pace
from .presence import Presence
from .state import TableInfo, TableState


class Place(Enum):
    SEATED = auto()
    NEXT_DEAL = auto()  # has a seat from the end of the hand in play
    IN_LINE = auto()
    WATCHING = auto()


def place_of(table: TableInfo, player: int | None) -> Place:
    if table.seat_of(player) is not None:
        return Place.SEATED
    if player in table.players:
        return Place.NEXT_DEAL
    return Place.IN_LINE if any(one.player == player for one in table.line) else Place.WATCHING


def away_at(table: TableInfo, presence: Presence, at: float) -> frozenset[int]:
    """Those with a place whose page has been closed for longer than it takes to load one."""
    return frozenset(
        player
        for player, came_at in _arrivals(table)
        if (left_at := presence.away_since(player)) is not None and at >= max(left_at, came_at) + pace.LOADING
    )


def out_of_touch(table: TableInfo, presence: Presence) -> frozenset[int]:
    """Those with a place and no socket, for however short a time."""
    return frozenset(player for player, _at in _arrivals(table) if presence.away_since(player) is not None)


def free_seats(state: TableState, player: int | None) -> tuple[Seat, ...]:
    """Those that this person may take, if nobody is before them in line. Nobody sees two seats' cards."""
    table, progress = state.table, state.progress
    empty = tuple(n for n, seat in enumerate(table.seats) if seat.player is None)
    if player in table.barred:
        return ()
    if progress is None:
        return empty
    if progress.rated or not table.mode.allows_newcomers or table.seat_of(player) is not None:
        return ()
    if seen := tuple(n for n, seat in enumerate(table.seats) if player in seat.past_players):
        return seen if len(seen) == 1 and seen[0] in empty else ()  # two, after a guest has signed in
    return tuple(n for n in empty if table.allows_newcomers and table.seats[n].newcomer is None)


def former_seat(table: TableInfo, player: int | None) -> Seat | None:
    """The one that they have left in this match."""
    return next((n for n, seat in enumerate(table.seats) if player in seat.past_players), None)


def waits_behind(table: TableInfo, player: int | None) -> frozenset[int]:
    """Those in line who come before this person to a free seat."""
    if player in table.players or former_seat(table, player) is not None:
        return frozenset()
    return frozenset(one.player for one in table.line) - table.players


def waiting_beside(
    table: TableInfo, here: Iterable[int], is_at: Callable[[int, Container[int]], bool]
) -> list[int]:
    """Those in line who watch another of its tables. They count as here, unless nobody is playing here."""
    if not table.beside or table.players.isdisjoint(here):
        return []
    return [
        one.player
        for one in table.line
        if one.player not in table.players and is_at(one.player, table.beside)
    ]


def anyone_starts_at(table: TableInfo) -> float:
    """From when the waiting room no longer depends on its host, whose page may be open with nobody at it."""
    host = table.seat_of(table.host)
    if host is None or table.seats[host].covered:
        return 0
    quiet_since = max(table.resumed_at, *(seat.taken_at for seat in table.seats if seat.player))
    return quiet_since + (pace.HOST_AMONG_STRANGERS if table.public else pace.HOST_ABSENCE)


def _arrivals(table: TableInfo) -> Iterator[tuple[int, float]]:
    for seat in table.seats:
        if seat.player:
            yield seat.player, seat.taken_at
        elif seat.newcomer:
            yield seat.newcomer.player, seat.newcomer.since
    for one in table.line:
        yield one.player, one.since
