"""Asks bots for their moves, off the event loop. Under load they think less, and no fault stops a table."""

import asyncio
import logging
import os
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.conf import settings

from engine.bots import Bot, Level, choose, load_core, policed, rule_of_thumb
from engine.rules import Seat, SeatView, sawa_leads, seat_view
from engine.rules.free_play import SAWA
from games.core import metrics
from games.core.capacity import MOST_BUSY, Load
from games.core.state import TableState

from .arrivals import until_seated

log = logging.getLogger(__name__)

T = TypeVar("T")

FULL_THOUGHT = 0.1  # seconds
QUICK_THOUGHT = 0.01  # when the table shows no pause to think in
BOT_TIMEOUT = 1.0  # after which the instant policy answers

_SPARE_CORES = max(1, (os.cpu_count() or 1) - 1)
MOST_CORES = 4  # for one process
THINKING = 0.6  # of its spare cores' time, on average; less when the tables are busy
MOST_WAITING = 32
_WINDOW = 2.0  # seconds over which the demand is counted

# One more thread, in case one hangs.
_threads = ThreadPoolExecutor(min(_SPARE_CORES, MOST_CORES) + 1, thread_name_prefix="bot")
_asked_at: deque[float] = deque()
_waiting = 0


async def warm_up() -> None:
    """Until the compiled core is there, experts play by the instant policy, so that no game waits for it.

    Loading it takes the interpreter for seconds, so after a restart the phones are seated first.
    """
    await asyncio.sleep(1)
    await until_seated()
    threading.Thread(target=load_expert, name="bot-loader", daemon=True).start()


def load_expert() -> None:
    try:
        load_core(settings.DATA_DIR / "bots")
    except Exception:
        log.exception("The expert bot could not be loaded, so the normal one plays for it")


def is_busy() -> bool:
    return _waiting > 0


async def bot_move(state: TableState, seat: Seat, by: float = 0) -> str:
    """The move of this seat's bot, or of the one that stands in. `by` is when it is to be shown."""
    if move := await state.table.mode.bot_move(state, seat):
        return move
    view = seat_view(state.hand, seat)
    if not view.rules.free_play and sawa_leads(view):
        return SAWA
    return await _choose(state, view, by)


async def clock_move(state: TableState, seat: Seat) -> str:
    """A call or a card, for someone whose time has run out. It claims nothing and accuses nobody."""
    return await _choose(state, policed(seat_view(state.hand, seat)), by=0)


async def _choose(state: TableState, view: SeatView, by: float) -> str:
    level = state.table.mode.bot_level(state, view.seat)
    if len(view.legal) == 1:
        return view.legal[0]
    think_ms = allowance(by - time.time()) if level is Level.EXPERT else 0
    return await ask(view, lambda view: choose(view, level, think_ms=think_ms))


def allowance(pause: float) -> float:
    """The milliseconds that one more thought may take: a fair share of the cores, within its pause."""
    now = time.monotonic()
    _asked_at.append(now)
    while _asked_at[0] < now - _WINDOW:
        _asked_at.popleft()
    cores = THINKING * min(_SPARE_CORES / Load.workers, MOST_CORES)
    share = cores * max(1 / 3, 1 - Load.busy / MOST_BUSY) * _WINDOW / len(_asked_at)
    seconds = min(FULL_THOUGHT, share, max(QUICK_THOUGHT, pause / 2))
    return 1000 * seconds if seconds >= 0.001 else 0


async def ask(view: SeatView, bot: Bot) -> str:
    """A legal move, in time, whatever the bot does."""
    move = await in_pool(lambda: bot(view), otherwise=lambda: rule_of_thumb(view))
    if move in view.legal:
        return move
    log.error("A bot chose a move that is not legal")
    return view.legal[0]


async def in_pool(think: Callable[[], T], otherwise: Callable[[], T]) -> T:
    """The log names where a fault was, never its message, which may hold cards."""
    global _waiting
    if _waiting < MOST_WAITING:
        _waiting += 1
        try:
            async with asyncio.timeout(BOT_TIMEOUT):
                with metrics.thoughts.time():
                    return await asyncio.get_running_loop().run_in_executor(_threads, think)
        except TimeoutError:
            log.warning("A bot did not answer in time")
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            log.error("A bot raised %s at %s:%s", type(error).__name__, place.filename, place.lineno)
        finally:
            _waiting -= 1
    return otherwise()
