"""Sends news to a group of the channel layer: a table's rooms, a player's sockets, or everyone."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction
from django.utils import translation

from .database import on_event_loop
from .news import News, Notice, TopicNews

log = logging.getLogger(__name__)

EVERYONE = "everyone"
LAYER_TIMEOUT = 2  # seconds


def channel_layer() -> Any:
    return get_channel_layer()


def table_group(table_id: int) -> str:
    return f"table.{table_id}"


def player_group(player_id: int) -> str:
    return f"player.{player_id}"


async def announce(group: str, news: News, sender: str = "") -> bool:
    """Returns whether it was sent."""
    try:
        async with asyncio.timeout(LAYER_TIMEOUT):
            await channel_layer().group_send(group, news.encode(sender))
    except Exception as error:
        log.warning("News for %s was not sent: %r", group, error)
        return False
    return True


def announce_on_commit(group: str, news: News) -> None:
    transaction.on_commit(lambda: on_event_loop(announce, group, news), robust=True)


def publish(group: str, topic: str, **body: object) -> None:
    """After the commit, every socket that follows `group` hears this on `topic`."""
    announce_on_commit(group, TopicNews(topic, body))


def tell(group: str, words: Callable[[], str], player_id: int | None = None, *, reload: bool = False) -> None:
    """After the commit, shows one player in the group, or all, what `words` returns in their language."""
    texts = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            texts[language] = words()
    announce_on_commit(group, Notice(texts, player_id, reload))
