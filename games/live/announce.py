"""Tells every process that has a room for a table what has happened there."""

import asyncio
import logging
from typing import Any

from channels.layers import get_channel_layer

from .database import on_event_loop

log = logging.getLogger(__name__)

News = dict[str, Any]

EVERY_TABLE = "tables"
PATIENCE = 2  # seconds for the channel layer to answer


def channel_layer() -> Any:
    return get_channel_layer()


def group_of(table_id: int | None) -> str:
    return EVERY_TABLE if table_id is None else f"table.{table_id}"


async def announce(table_id: int | None, news: News) -> bool:
    """Returns whether it was sent. News may be lost: rooms find the gaps by their pulses."""
    try:
        async with asyncio.timeout(PATIENCE):
            await channel_layer().group_send(group_of(table_id), news)
    except Exception as error:
        log.warning("News of table %s was not sent: %r", table_id, error)
        return False
    return True


def announce_new_identity(table_id: int, player_id: int) -> None:
    """Makes this player's sockets at the table check who they now are, after a sign-in or a sign-out."""
    on_event_loop(announce, table_id, {"type": "identity", "player": player_id})


def announce_notice(texts: dict[str, str], player_id: int | None = None, *, dismiss: bool = False) -> None:
    """Shows a text, given by language, at every open table or on one player's. `dismiss` reloads the page."""
    on_event_loop(announce, None, {"type": "notice", "texts": texts, "player": player_id, "dismiss": dismiss})


def announce_change(table_id: int, version: int) -> None:
    on_event_loop(announce, table_id, {"type": "changed", "version": version})
