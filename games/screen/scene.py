"""All that one viewer may know of a table. Panels are built from this alone, never from the state."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple, TypeVar, cast

from engine.rules import Pair, Seat, SeatView, Team, is_out_of_turn, public_view, team_of
from games.core import pace, places
from games.core.chains import Chain
from games.core.presence import Presence
from games.core.state import LoggedMove, Person, Progress, SeatInfo, TableInfo, TableState, bot_face

T = TypeVar("T")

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
    public: "Public | None" = None

    def once(self, work: Callable[..., T], *args: Hashable) -> T:
        """`work(play, *args)`, shared among the viewers. It is given a spectator's play, so cannot leak."""
        if self.public is None:
            return work(self, *args)
        play, known = self.public
        if (key := (work, args)) not in known:
            known[key] = work(play, *args)
        return cast(T, known[key])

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


class Public(NamedTuple):
    play: Play
    known: dict[Hashable, object]


def person_at(seats: tuple[SeatInfo, ...], seat: Seat) -> Person:
    return Person(seat, seats[seat].name, seats[seat].avatar or bot_face(seat), seats[seat].mark)


def may_watch(table: TableInfo, player: int | None) -> bool:
    return player in table.players or (table.watchable and player not in table.barred)


class Scenes:
    """A table at one moment. What everyone there sees alike is worked out once."""

    def __init__(self, state: TableState, presence: Presence, now: float) -> None:
        self.state, self.now = state, now
        self._away = places.out_of_touch(state.table, presence)
        if state.progress:
            self._public = Public(_public_play(state, presence, self._away, now), {})
            self._pace = pace.hold(state), pace.tempo(state.table), pace.reading(state)

    def of(self, player: int | None) -> Scene:
        state, away = self.state, self._away
        table, progress = state.table, state.progress
        seat = table.seat_of(player)
        extra = partial(table.mode.panel_extra, table, progress.winner if progress else None, player, away)
        may_start = progress is None and seat is not None and self.now >= places.anyone_starts_at(table)
        free_seats = partial(_free_seats, state, player, away)
        shared = table, player, seat, away, free_seats, may_start, bool(progress), extra
        if progress is None or (seat is None and not may_watch(table, player)):
            return Scene(*shared)
        return Scene(*shared, self._play(seat), progress, *self._pace)

    def _play(self, seat: Seat | None) -> Play:
        state, play = self.state, self._public.play
        if seat is None:
            return play._replace(public=self._public)
        if play.shuffling:
            view, shuffling = play.view._replace(seat=seat), _shuffling(state.shuffling, seat)
            return play._replace(view=view, shuffling=shuffling, public=self._public)
        view = play.view._replace(seat=seat, cards=state.hand.held[seat], legal=self._legal(seat))
        return play._replace(view=view, watching=False, public=self._public)

    def _legal(self, seat: Seat) -> tuple[str, ...]:
        state, play = self.state, self._public.play
        assert state.progress
        if state.table.paused_at or state.progress.winner is not None or play.picker not in (None, seat):
            return ()
        legal = state.hand.legal(seat)
        return legal if play.view.turn is not None else tuple(filter(is_out_of_turn, legal))


def scene_for(state: TableState, presence: Presence, player: int | None, now: float) -> Scene:
    return Scenes(state, presence, now).of(player)


def _public_play(state: TableState, presence: Presence, away: frozenset[int], now: float) -> Play:
    table, progress = state.table, state.progress
    assert progress
    view, picker = public_view(state.hand), state.picker(now)
    if not progress.hand_number:
        view = view._replace(turn=None, calls=view.calls._replace(order=_UNDRAWN))
    elif table.paused_at or progress.winner is not None or picker is not None or view.is_closing:
        view = view._replace(turn=None)
    return Play(
        view=view,
        seats=table.seats,
        hand_number=progress.hand_number,
        score=progress.score,
        moves=progress.entries,
        away=tuple([occupant.player in away for occupant in table.seats]),
        watching=True,
        calls_open=now >= pace.calls_open_at(state, presence),
        clock=None if view.turn is None else _clock(state, presence, view.turn, now),
        shuffling=None if progress.hand_number else _shuffling(state.shuffling, None),
        picker=picker,
    )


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
