"""What a table does next if nobody taps. A pure function of the state, so any process can carry it out."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from engine.bots import interruption
from engine.rules import SEATS, Seat, seat_view
from games.core import pace
from games.core.modes import Timer
from games.core.places import anyone_starts_at
from games.core.presence import Presence
from games.core.state import TableInfo, TableState
from games.models import Stage
from games.tables.votes import Vote


class Task(Enum):
    BOT_MOVE = auto()
    BOT_INTERRUPTS = auto()
    TIME_OUT = auto()
    LAST_CARD = auto()
    CLOSE = auto()
    SHOW = auto()  # time alone has changed what may be tapped
    CLOSE_COMMITMENTS = auto()
    END_SHUFFLE = auto()
    DEAL = auto()
    COVER = auto()
    END_PAUSE = auto()
    PASS_HOST = auto()
    SEAT_NEWCOMER = auto()
    DROP_NEWCOMER = auto()
    PLAY_AGAIN = auto()
    MODE_TIMER = auto()


_GIVING_UP = (
    Task.TIME_OUT,
    Task.COVER,
    Task.CLOSE_COMMITMENTS,
    Task.END_SHUFFLE,
    Task.PASS_HOST,
    Task.DROP_NEWCOMER,
)


class Step(NamedTuple):
    at: float
    task: Task
    seat: Seat = 0
    head_start: float = 0  # the work begins this much earlier, though its result waits
    move: str = ""
    timer: Timer | None = None

    @property
    def gives_up_on_someone(self) -> bool:
        return self.timer.gives_up_on_someone if self.timer else self.task in _GIVING_UP

    @property
    def begins_at(self) -> float:
        return self.at - self.head_start


def next_step(state: TableState, presence: Presence, now: float) -> Step | None:
    return min(_steps(state, presence, now), key=lambda step: step.at, default=None)


def _steps(state: TableState, presence: Presence, now: float) -> Iterator[Step]:
    table = state.table
    for timer in table.mode.timers(state, presence, now):
        yield Step(timer.at, Task.MODE_TIMER, timer=timer)
    yield from _newcomers(state, presence)
    if not presence.has_any(table.players):  # a table with none of its people at it waits for them
        return
    if state.progress is None:
        yield from _waiting_room(table, presence, now)
        return
    yield from _covers(table, presence)
    if table.paused_at:
        ready = [seat.voted_at + pace.AFTER_READY for seat in table.seats if Vote.RESUME in seat.votes]
        yield Step(min([table.paused_at + pace.LONGEST_PAUSE, *ready]), Task.END_PAUSE)
    elif chain := state.shuffling:
        task = Task.CLOSE_COMMITMENTS if chain.stage == Stage.COMMITTING else Task.END_SHUFFLE
        yield Step(pace.shuffle_goes_on_at(state, presence), task)
    elif state.progress.winner is not None:
        yield from _rematch(table, presence)
    else:
        yield from _deal(state, presence) if state.hand.result else _play(state, presence, now)


def _waiting_room(table: TableInfo, presence: Presence, now: float) -> Iterator[Step]:
    if (opens := anyone_starts_at(table)) > now and table.among_people:
        yield Step(opens, Task.SHOW)
    if (left_at := presence.away_since(table.host)) is not None:
        host = table.seat_of(table.host)
        since = max(left_at, table.resumed_at, 0 if host is None else table.seats[host].taken_at)
        heir = next(seat for seat in SEATS if presence.is_here(table.seats[seat].player))
        yield Step(since + pace.HOST_ABSENCE, Task.PASS_HOST, heir)


def _newcomers(state: TableState, presence: Presence) -> Iterator[Step]:
    for seat, occupant in enumerate(state.table.seats):
        if occupant.newcomer is None:
            continue
        is_over = state.progress is not None and state.progress.winner is not None
        if is_over and any(one.player == occupant.newcomer.player for one in state.table.line):
            yield Step(0, Task.DROP_NEWCOMER, seat)  # or they would make way for a loss that was not theirs
        elif (left_at := presence.away_since(occupant.newcomer.player)) is not None:
            kept = pace.LONGEST_HAND if state.has_hand_in_play else pace.ABSENCE_WITHOUT_CLOCK
            yield Step(max(left_at, occupant.taken_at) + kept, Task.DROP_NEWCOMER, seat)
        elif not state.has_hand_in_play:
            yield Step(0, Task.SEAT_NEWCOMER, seat)


def _rematch(table: TableInfo, presence: Presence) -> Iterator[Step]:
    people = [occupant for occupant in table.seats if occupant.in_person]
    asked = [occupant.voted_at for occupant in people if Vote.REMATCH in occupant.votes]
    if asked:
        at = 0 if len(asked) == len(people) else max(min(asked), presence.timed_from) + pace.ANSWER
        yield Step(at, Task.PLAY_AGAIN)


def _covers(table: TableInfo, presence: Presence) -> Iterator[Step]:
    for seat, occupant in enumerate(table.seats):
        if occupant.in_person and (at := pace.cover_at(table, presence, occupant)):
            yield Step(at, Task.COVER, seat)


def _deal(state: TableState, presence: Presence) -> Iterator[Step]:
    people = [occupant for occupant in state.table.seats if occupant.in_person]
    if any(Vote.PAUSE in occupant.votes for occupant in people):
        yield Step(pace.turn_starts_at(state, presence) + pace.ANSWER, Task.DEAL)
    elif people and all(Vote.NEXT in occupant.votes for occupant in people):
        yield Step(0, Task.DEAL)
    elif state.table.mode.deals_by_itself(state):
        reading = pace.reading(state) * pace.tempo(state.table)
        yield Step(pace.turn_starts_at(state, presence) + reading, Task.DEAL)


def _play(state: TableState, presence: Presence, now: float) -> Iterator[Step]:
    table, hand = state.table, state.hand
    tempo, starts = pace.tempo(table), pace.turn_starts_at(state, presence)
    if (picker := state.picker(now)) is not None:
        yield Step(table.seats[picker].picking_until, Task.SHOW)
        return
    for seat in SEATS:
        may_interrupt = not table.seats[seat].in_person and hand.interruptions(seat)
        if may_interrupt and (move := interruption(seat_view(hand, seat), table.mode.bot_level(state, seat))):
            at = pace.waiting_since(state, presence) + pace.hold(state) + pace.BOT_CARD * tempo
            yield Step(at, Task.BOT_INTERRUPTS, seat, move=move)
    if (opens := pace.calls_open_at(state, presence)) > now:
        yield Step(opens, Task.SHOW)

    turn = hand.turn
    assert turn is not None
    if hand.is_closing:
        yield Step(pace.closes_at(state, presence), Task.CLOSE, turn)
    elif len(hand.held[turn]) == 1:
        yield Step(starts + pace.LAST_CARD * tempo, Task.LAST_CARD, turn)
    elif not table.seats[turn].in_person:
        # The same for every position, so that a bot's timing says nothing of its cards.
        at = starts + (pace.BOT_CARD if hand.trick else pace.BOT_CALL) * tempo
        yield Step(
            at if presence.leads else at + pace.STANDING_BY, Task.BOT_MOVE, turn, pace.THINKING * tempo
        )
    elif ends := pace.clock_ends_at(state, presence):
        yield Step(ends, Task.TIME_OUT, turn)
