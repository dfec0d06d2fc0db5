"""When the line moves. Only those who are there are seated; the others keep their places."""

from collections.abc import Iterator

from games.core import pace
from games.core.modes import Timer
from games.core.places import away_at, free_seats
from games.core.presence import Presence
from games.core.state import TableState
from games.tables.rematches import next_match
from games.tables.seating import cover

from . import line
from .evenings import MOST_TABLES, open_another
from .turns import allot, next_four, parties

BETWEEN_MATCHES = 15  # seconds from the end of a match until those in line are seated
NEW_TABLE = 5  # after the fourth has come, in which a free seat at another table is taken first
DESERTED = 60  # with none of its players there, after which a table goes to those in line
IDLE = 180  # for one player to hold up a table that has a line


def line_timers(state: TableState, presence: Presence, now: float) -> Iterator[Timer]:
    table, progress = state.table, state.progress
    present = {
        one.player: max(one.since, here_since)
        for one in table.line
        if (here_since := presence.here_since(one.player)) is not None and one.player not in table.players
    }
    if not present:
        return
    waiting = [one for one in table.line if one.player in present]
    members = [one for one in waiting if table.talker(one.player)]
    if len(table.beside) + 1 < MOST_TABLES and (four := next_four(members)):
        yield Timer(max(map(present.__getitem__, four.values())) + NEW_TABLE, open_another, (four,))
    if progress and progress.winner is not None:
        at = max(pace.turn_starts_at(state, presence), min(present.values())) + BETWEEN_MATCHES
        yield Timer(at, next_match, (progress.match_id, away_at(table, presence, max(at, now))))
        return
    for party in parties(waiting):
        free = set.intersection(*(set(free_seats(state, player)) for player in party))
        if seats := allot([one for one in waiting if one.player in party], sorted(free)):
            yield Timer(0, line.serve, (seats,))
            return
    left = [presence.away_since(player) for player in table.players]
    if left and None not in left:
        paused_until = table.paused_at + pace.LONGEST_PAUSE if table.paused_at else 0
        at = max(*filter(None, left), *(seat.taken_at for seat in table.seats), paused_until) + DESERTED
        away = away_at(table, presence, max(at, now))
        if progress:
            yield Timer(at, next_match, (progress.match_id, away), gives_up_on_someone=True)
        else:
            yield Timer(at, line.replace_absent, (away,), gives_up_on_someone=True)
    elif not progress and any(left):
        at = max(min(filter(None, left)), *(seat.taken_at for seat in table.seats)) + IDLE
        if table.players & (away := away_at(table, presence, max(at, now))):
            yield Timer(at, line.replace_absent, (away,), gives_up_on_someone=True)
    elif state.has_hand_in_play and not (table.clock or table.paused_at):
        occupant = table.seats[state.hand.turn or 0]
        if occupant.in_person:
            at = max(pace.turn_starts_at(state, presence), min(present.values())) + IDLE
            yield Timer(at, cover, (occupant.player, True), gives_up_on_someone=True)
