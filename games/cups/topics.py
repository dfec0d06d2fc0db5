"""Keeps a cup's page up to date. All the pages on a process share one reading of it, and one drawing."""

import asyncio
import random
import time
from contextlib import suppress

from django.db import DatabaseError, InterfaceError
from django.template.loader import render_to_string
from django.utils import translation

from games.core.database import in_database
from games.core.news import Body
from games.live.reading import Request
from games.live.topics import Topic, register_topic

from .board import Board
from .locking import followers_of
from .models import Cup

READ_EVERY = 5  # seconds, for the scores, and in case news was lost
SPREAD = 1.0  # over which the pages hear of a change, so that a crowd holds up no table


class Reading:
    """One cup's, for as long as a page here follows it."""

    def __init__(self, slug: str) -> None:
        self.slug, self.pages, self._lock = slug, 0, asyncio.Lock()
        self._board: Board | None = None
        self._read_at, self._drawn = 0.0, dict[str, str]()

    async def since(self, moment: float, language: str) -> tuple[Board, str]:
        async with self._lock:
            if self._board is None or self._read_at < moment:
                before, began = self._board, time.monotonic()
                self._board = await in_database(lambda: Board(Cup.objects.get(slug=self.slug)))
                self._read_at = began
                if before is None or before.cup.changed_at != self._board.cup.changed_at:
                    self._drawn.clear()
            if language not in self._drawn:
                self._drawn[language] = await in_database(_draw, "cups/board.html", language, self._board)
            return self._board, self._drawn[language]


readings: dict[str, Reading] = {}


@register_topic
class CupTopic(Topic):
    """`{"slug": …}` follows a cup. It is sent whichever of `board`, `own` and `scores` have changed."""

    name = "cup"
    _watching: asyncio.Task[None] | None = None

    async def receive(self, request: Request) -> None:
        slug = request.get("slug")
        if self._watching is None and isinstance(slug, str) and slug.isascii() and slug.isalnum():
            self._news, self._heard_at = asyncio.Event(), time.monotonic()
            await self.socket.follow(followers_of(slug[:12]))
            self._watching = asyncio.create_task(self._watch(slug[:12]))

    async def hear(self, news: Body) -> None:
        if not self._news.is_set():
            self._heard_at = time.monotonic()
        self._news.set()

    async def close(self) -> None:
        if self._watching:
            self._watching.cancel()

    async def _watch(self, slug: str) -> None:
        reading, shown = readings.setdefault(slug, Reading(slug)), dict[str, object]()
        reading.pages += 1
        try:
            while True:
                self._news.clear()
                with suppress(DatabaseError, InterfaceError):
                    await self._show(reading, shown)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._news.wait(), READ_EVERY)
                await asyncio.sleep(SPREAD * random.random() * min(reading.pages / 50, 2))
        except Cup.DoesNotExist:
            return
        finally:
            reading.pages -= 1
            if not reading.pages:
                del readings[slug]

    async def _show(self, reading: Reading, shown: dict[str, object]) -> None:
        language = self.socket.language
        board, html = await reading.since(max(self._heard_at, time.monotonic() - READ_EVERY), language)
        cup, own = board.cup, board.own(self.socket.player)
        is_organiser = self.socket.player is not None and cup.organiser_id == self.socket.player
        now = {
            "board": html,
            "scores": board.scores,
            "own": (own, is_organiser, cup.stage, cup.real_cards),
        }
        changed = {key: value for key, value in now.items() if shown.get(key) != value}
        shown.update(changed)
        if "own" in changed:
            changed["own"] = _draw("cups/own.html", language, board, own=own, is_organiser=is_organiser)
        if changed:
            await self.send(**changed)


def _draw(template: str, language: str, board: Board, **more: object) -> str:
    with translation.override(language):
        return render_to_string(template, {"board": board, "cup": board.cup, **more})
