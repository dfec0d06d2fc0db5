"""Asks a bot for its move, off the event loop, and never lets a faulty bot stop the table."""

import asyncio
import logging
import traceback
from concurrent.futures import ThreadPoolExecutor

from engine.bots import Bot, rule_of_thumb
from engine.rules import Seat, SeatView, seat_view
from games.lesson.script import scripted_move

from .state import TableState

log = logging.getLogger(__name__)

PATIENCE = 2.0  # seconds

_threads = ThreadPoolExecutor(2, thread_name_prefix="bot")


def is_busy() -> bool:
    return False


async def bot_move(state: TableState, seat: Seat, by: float | None = None) -> str:
    return scripted_move(state.progress) or await ask(seat_view(state.hand, seat))


async def ask(view: SeatView, bot: Bot = rule_of_thumb) -> str:
    """A legal move, in time. The log names where a fault was, never its message, which may hold cards."""
    try:
        move = await asyncio.wait_for(
            asyncio.get_running_loop().run_in_executor(_threads, bot, view), PATIENCE
        )
    except TimeoutError:
        log.error("A bot did not answer in time")
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        log.error("A bot raised %s at %s:%s", type(error).__name__, place.filename, place.lineno)
    else:
        if move in view.legal:
            return move
        log.error("A bot chose a move that is not legal")
    return view.legal[0]
