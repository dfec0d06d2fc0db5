"""Sending happens on threads of its own, so that a slow service holds up no table and no other message."""

import logging
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone, translation

from games.core import online
from games.core.jobs import task

from . import sending
from .kinds import Kind, kinds
from .models import Subscription

log = logging.getLogger(__name__)

_urgent = ThreadPoolExecutor(16, thread_name_prefix="push")
AT_ONCE = 4  # of a message to everyone
BATCH = 20  # the most who get it twice after a restart


def notify(player_id: int, kind: Kind, address: str, name: str = "") -> None:
    """After the commit, on each of the player's browsers, unless they are looking at the site."""
    if kind.subscriptions().filter(player=player_id).exists():
        push.enqueue(player_id, kind.name, address, name, int(time.time()) + kind.lasts)


@task("push", lane="push")
def push(player_id: int, kind: str, address: str, name: str, until: int) -> None:
    for subscription in _reachable(kinds[kind]).filter(player=player_id):
        _urgent.submit(_deliver, subscription, kinds[kind], address, name, until)


def notify_everyone(kind: Kind, address: str, besides: Iterable[object], after: int) -> int | None:
    """Sends to one batch of the players `after` an id, and returns the last of them. It takes its time."""
    until, waiting = int(time.time()) + kind.lasts, _reachable(kind).exclude(player__in=besides)
    players = waiting.filter(player__gt=after).order_by("player").values_list("player", flat=True)
    batch = list(players[:BATCH])
    with ThreadPoolExecutor(AT_ONCE, thread_name_prefix="push") as threads:
        for subscription in waiting.filter(player__in=batch):
            threads.submit(_deliver, subscription, kind, address, "", until)
    return max(batch, default=None)


def _reachable(kind: Kind) -> QuerySet[Subscription]:
    return kind.subscriptions().exclude(player__banned_until__gt=timezone.now())


def _deliver(subscription: Subscription, kind: Kind, address: str, name: str, until: int) -> None:
    if (ttl := until - int(time.time())) <= 0 or online.is_looking(subscription.player_id):
        return
    with translation.override(subscription.language):
        text = str(kind.text) % {"name": f"\u2068{name}\u2069"}
        message = {"title": translation.gettext("Baloot"), "body": text, "address": address, "tag": kind.name}
    try:
        if not sending.send(subscription, message | {"lang": subscription.language}, ttl):
            Subscription.objects.filter(endpoint=subscription.endpoint).delete()
    except Exception:
        log.exception("A notification could not be sent")
    finally:
        connection.close()
