"""The experts' moves. Each position is thought about once, in full, and the answer is kept for everyone."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings

from engine.bots import Level, choose, core_is_loaded, load_core
from engine.rules import Hand, seat_view
from games.core.database import in_database, store
from games.live.arrivals import until_seated

from .drawing import margin_of
from .models import Deal, Reply

log = logging.getLogger(__name__)

# Other tables' bots think less under load, or give up. These wait their turn, on a thread of their own.
_thread = ThreadPoolExecutor(1, thread_name_prefix="daily")


async def reply_at_table(deal_id: int, hand: Hand) -> str:
    if move := await in_database(_stored, deal_id, hand):
        return move
    if not core_is_loaded():  # loading it would hold up every phone that is coming back after a restart
        await until_seated()
    move = await asyncio.get_running_loop().run_in_executor(_thread, _think, hand)
    return await store(_keep, deal_id, hand, move)


def work_out_par(deal: Deal) -> None:
    """The expert takes the player's seat too, against the very replies that the player gets."""
    hand = deal.dealt()
    while (seat := hand.turn) is not None:
        move, *others = hand.legal(seat)
        if others:
            move = _stored(deal.pk, hand) or _keep(deal.pk, hand, _thread.submit(_think, hand).result())
        hand = hand.after(seat, move)
    Deal.objects.filter(pk=deal.pk, par=None).update(par=margin_of(hand), par_moves=_position(hand))


def _position(hand: Hand) -> str:
    return " ".join(move for _seat, move in hand.moves)


def _stored(deal_id: int, hand: Hand) -> str | None:
    return Reply.objects.filter(deal=deal_id, after=_position(hand)).values_list("move", flat=True).first()


def _think(hand: Hand) -> str:
    assert hand.turn is not None
    try:
        load_core(settings.DATA_DIR / "bots")
    except OSError:
        log.exception("The expert cannot be loaded, so the normal bot's reply is kept for everyone")
    return choose(seat_view(hand, hand.turn), Level.EXPERT, seed=0)


def _keep(deal_id: int, hand: Hand, move: str) -> str:
    return Reply.objects.get_or_create(deal_id=deal_id, after=_position(hand), defaults={"move": move})[
        0
    ].move
