"""All that one viewer may know of a table. Panels are built from this alone, never from the state."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple

from engine.rules import Pair, Seat, SeatView, Team, is_out_of_turn, public_view, seat_view, team_of
from games.core import pace, places
from games.core.chains import Chain
from games.core.presence import Presence
from games.core.state import LoggedMove, Person, Progress, SeatInfo, TableInfo, TableState, bot_face

#: Round the table from the viewer, in order of play. The same in every language.
PLACES = ("bottom", "right", "top", "left")

_UNDRAWN = (-1,) * 4  # the order of play, before the first shuffle has drawn a dealer


class Clock(NamedTuple):
    left: int  # milliseconds
    length: int


class Shuffling(NamedTuple):
    """The moment before a match's first deal, in which nobody has cards and so everyone is watching."""

    seat: Seat | None
    commitment: str  # the server's, for someone who plays alone: they need no other before they reveal


class Scene(NamedTuple):
    """A live table, for one viewer."""

    table: TableInfo
    player: int | None
    seat: Seat | None
    away: frozenset[int]  # of those who have a place
    free_seats: Callable[[], tuple[Seat, ...]]  # that the viewer may take
    may_start: bool
    started: bool
    extra: Callable[[], Hashable]  # the mode's, worked out only when it is needed
    # The rest is there only for someone who may watch a match that has started.
    play: "Play | None" = None
    progress: Progress | None = None
    hold: float = 0
    tempo: float = 1
    reading: float = 0

    @property
    def stage(self) -> str:
        return "game" if self.play else "closed" if self.started else "waiting"

    @property
    def is_host(self) -> bool:
        return self.player is not None and self.player == self.table.host

    @property
    def place(self) -> places.Place:
        return places.place_of(self.table, self.player)


class Play(NamedTuple):
    """One moment of a hand, from one seat or from behind seat 0. A replay makes these too, with no table."""

    view: SeatView  # with no turn and no legal moves while the match is paused or over
    seats: tuple[SeatInfo, ...]
    hand_number: int
    score: Pair
    moves: tuple[LoggedMove, ...] = ()
    away: tuple[bool, ...] = (False,) * 4
    watching: bool = False
    calls_open: bool = True  # false during the moment for Kawesh
    clock: Clock | None = None
    shuffling: Shuffling | None = None
    picker: Seat | None = None  # who is holding the table to pick a card for Qayd

    @property
    def us(self) -> Team:
        return team_of(self.view.seat)

    @property
    def is_my_turn(self) -> bool:
        return not self.watching and self.view.turn == self.view.seat

    @property
    def captains(self) -> tuple[Person, Person] | None:
        """A spectator has no "us" and "them", so each team goes by one of its players."""
        seated = self.shuffling.seat is not None if self.shuffling else not self.watching
        return None if seated else (self.person(0), self.person(1))

    def place(self, seat: Seat) -> str:
        return PLACES[(seat - self.view.seat) % 4]

    def person(self, seat: Seat) -> Person:
        return person_at(self.seats, seat)

    def ours_first(self, pair: tuple[int, int]) -> tuple[int, int]:
        return pair[self.us], pair[1 - self.us]


def person_at(seats: tuple[SeatInfo, ...], seat: Seat) -> Person:
    return Person(seat, seats[seat].name, seats[seat].avatar or bot_face(seat), seats[seat].mark)


def may_watch(table: TableInfo, player: int | None) -> bool:
    return player in table.players or (table.watchable and player not in table.barred)


def scene_for(state: TableState, presence: Presence, player: int | None, now: float) -> Scene:
    table, progress = state.table, state.progress
    seat = table.seat_of(player)
    away = places.out_of_touch(table, presence)
    extra = partial(table.mode.panel_extra, table, progress.winner if progress else None, player, away)
    may_start = progress is None and seat is not None and now >= places.anyone_starts_at(table)
    shared = (
        table,
        player,
        seat,
        away,
        partial(_free_seats, state, player, away),
        may_start,
        bool(progress),
        extra,
    )
    if progress is None or not may_watch(table, player):
        return Scene(*shared)

    view = public_view(state.hand) if seat is None else seat_view(state.hand, seat)
    view, picker = view._replace(clean=()), state.picker(now)  # so that no panel can tell a foul
    if not progress.hand_number:
        view = view._replace(cards=(), legal=(), turn=None, calls=view.calls._replace(order=_UNDRAWN))
    elif table.paused_at or progress.winner is not None:
        view = view._replace(legal=(), turn=None)
    elif picker is not None or view.is_closing:
        accusations = tuple(filter(is_out_of_turn, view.legal)) if picker in (None, seat) else ()
        view = view._replace(legal=accusations, turn=None)
    play = Play(
        view=view,
        seats=table.seats,
        hand_number=progress.hand_number,
        score=progress.score,
        moves=progress.entries,
        away=tuple(occupant.player in away for occupant in table.seats),
        watching=seat is None or not progress.hand_number,
        calls_open=now >= pace.calls_open_at(state, presence),
        clock=None if view.turn is None else _clock(state, presence, view.turn, now),
        shuffling=None if progress.hand_number else _shuffling(state.shuffling, seat),
        picker=picker,
    )
    return Scene(*shared, play, progress, pace.hold(state), pace.tempo(table), pace.reading(state))


def _free_seats(state: TableState, player: int | None, away: frozenset[int]) -> tuple[Seat, ...]:
    return () if places.waits_behind(state.table, player) - away else places.free_seats(state, player)


def _shuffling(chain: Chain | None, seat: Seat | None) -> Shuffling:
    alone = chain and [given.seat for given in chain.contributions] == [seat]
    return Shuffling(seat, chain.shuffle.commitment if chain and alone else "")


def _clock(state: TableState, presence: Presence, turn: Seat, now: float) -> Clock | None:
    """Counts down to whichever comes first: the end of the turn, or a bot covering an absent player."""
    table, occupant = state.table, state.table.seats[turn]
    if not (occupant.in_person and table.among_people):
        return None
    starts = pace.turn_starts_at(state, presence)
    ends = [pace.clock_ends_at(state, presence), pace.cover_at(table, presence, occupant)]
    if not any(ends):
        return None
    end = min(filter(None, ends))
    length = end - starts
    return Clock(left=max(0, round((end - now) * 1000)), length=max(1, round(length * 1000)))
