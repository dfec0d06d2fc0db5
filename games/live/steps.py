"""Carries out a step of the schedule."""

import asyncio
import time
from typing import TYPE_CHECKING

from engine.rules.free_play import CLOSE, DECLARE
from games.models import MadeBy
from games.tables import matches, rematches, seating, votes
from games.tables.dealing import next_chain
from games.tables.shuffling import close_commitments

from .bots import bot_move, clock_move
from .schedule import Step, Task

if TYPE_CHECKING:
    from .room import Room


async def take_step(room: "Room", step: Step) -> None:
    state, seat = room.state, step.seat
    player, newcomer = state.table.seats[seat].player, state.table.seats[seat].newcomer
    match step.task:
        case Task.BOT_MOVE:
            move = await bot_move(state, seat, by=step.at)
            await asyncio.sleep(step.at - time.time())
            if room.state is state:  # or the seat's player may be back
                await room.move(seat, move, state.seen, MadeBy.BOT)
        case Task.BOT_INTERRUPTS:
            await room.move(seat, step.move, state.seen, MadeBy.BOT)
        case Task.TIME_OUT:
            move, seen = await clock_move(state, seat), state.seen
            if DECLARE in state.hand.legal(seat):
                await room.move(seat, DECLARE, seen, MadeBy.CLOCK)
                seen = seen._replace(seq=seen.seq + 1)
            await room.move(seat, move, seen, MadeBy.CLOCK)
            if state.timed_out_last(seat):  # twice running: they are not at the screen
                await room.act(seating.cover, player, True)
        case Task.LAST_CARD:
            await room.move(seat, state.hand.held[seat][0], state.seen, MadeBy.LAST_CARD)
        case Task.CLOSE:
            await room.move(seat, CLOSE, state.seen, MadeBy.CLOSE)
        case Task.SHOW:
            await room.show()
        case Task.CLOSE_COMMITMENTS:
            assert state.shuffling
            await room.act(close_commitments, state.shuffling.id)
        case Task.DEAL if state.table.stands_alone and next_chain(state):
            await room.deal(state)
        case Task.DEAL | Task.END_SHUFFLE:
            assert state.game
            assert state.progress
            progress, dealer = state.progress, state.game.next_dealer
            deal = matches.deal_next if step.task is Task.DEAL else matches.end_shuffle
            await room.act(deal, progress.match_id, progress.hand_number + 1, dealer, progress.seq)
        case Task.COVER:
            await room.act(seating.cover, player, True)
        case Task.MODE_TIMER:
            assert step.timer
            await room.act(step.timer.action, *step.timer.arguments)
        case Task.END_PAUSE:
            await room.act(votes.end_pause)
        case Task.PASS_HOST:
            await room.act(seating.pass_host, player)
        case Task.SEAT_NEWCOMER:
            assert newcomer
            await room.act(seating.sit, newcomer.player, seat)
        case Task.DROP_NEWCOMER:
            assert newcomer
            await room.act(seating.lose_next_seat, newcomer.player)
        case Task.PLAY_AGAIN:
            await room.act(rematches.play_again, state.seen.match_id, room.away)
