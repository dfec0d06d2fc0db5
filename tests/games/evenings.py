"""An evening at one table, lived fast: real pages, requests and schedule, with a clock that jumps."""

import time
from contextlib import suppress

from engine.bots import rule_of_thumb
from engine.rules import Refusal, seat_view
from games.core.attendance import mark_active
from games.core.declined import Declined
from games.core.loading import load_table
from games.live.requests import Action, carry_out
from games.live.room import Room
from games.live.schedule import Task, next_step
from games.live.steps import take_step
from games.models import MadeBy
from games.tables.dealing import deal_from_chain
from games.tables.moves import submit_move


def at_once(coroutine):
    with suppress(StopIteration):
        coroutine.send(None)
        raise AssertionError("it waited for something")


class FastRoom(Room):
    """A room with no event loop. `watch(room)` is called after every change."""

    def __init__(self, table_id, clock, watch):
        super().__init__(table_id)
        self.clock, self.watch, self.state = clock, watch, load_table(table_id)

    async def act(self, action, *args):
        try:
            action(self.table_id, *args)
        finally:
            self.refresh()

    async def move(self, seat, move, seen, made_by):
        self.state = submit_move(self.state, seat, move, seen, made_by)

    async def deal(self, state):
        dealt = deal_from_chain(state)
        self.refresh()
        assert dealt[1:] == self.state[1:]
        assert (dealt.table.version, dealt.table.seats) == (self.state.table.version, self.state.table.seats)

    async def show(self, only_to=None):
        pass

    def refresh(self):
        self.state = load_table(self.table_id)
        self.watch(self)

    def open_for(self, players):
        """These people, and no others, now have the page open."""
        came = {player for player in players if not self.presence.is_here(player)}
        if not self.presence.has_any(self.state.table.players) and came & self.state.table.players:
            self.presence.wake(time.time())
        self.presence.hear(self.presence.name, players, time.time())
        for player in came:
            at_once(self.take_back(player))

    def tap(self, player, name):
        with suppress(Declined):
            at_once(carry_out(self, player, Action(name, {})))

    def wait(self, seconds, playing=()):
        """Those `playing` make their moves, and anyone else's page is idle."""
        end = time.time() + seconds
        for _ in range(3000):
            if self.presence.has_any(self.state.table.players):
                mark_active(self.table_id, self.state.table.version)
            turn = self.state.hand.turn if self.state.has_hand_in_play else None
            step = next_step(self.state, self.presence, time.time())
            is_asked = turn is not None and self.state.table.seats[turn].player in playing
            if is_asked and not self.state.table.paused_at and time.time() < end:
                self.clock.shift(1)
                self._play(turn, MadeBy.PERSON)
            elif step and step.at <= end:
                self.clock.shift(max(step.at - time.time(), 0) + 0.001)
                self._take_now(step)
            else:
                self.clock.shift(max(end - time.time(), 0))
                return
        raise AssertionError(f"the table is going round in circles: {step}")

    def _take_now(self, step):
        if step.task in (Task.BOT_MOVE, Task.TIME_OUT):
            self._play(step.seat, MadeBy.BOT if step.task is Task.BOT_MOVE else MadeBy.CLOCK)
        else:
            with suppress(Declined, Refusal):
                at_once(take_step(self, step))

    def _play(self, seat, made_by):
        at_once(self.move(seat, rule_of_thumb(seat_view(self.state.hand, seat)), self.state.seen, made_by))
