"""One socket at one table."""

import logging
import time
from functools import cached_property
from typing import Any
from weakref import WeakValueDictionary

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.prepared import Prepared
from engine.rules import Refusal
from games.core import metrics
from games.core.database import in_database
from games.core.declined import Declined
from games.core.places import Place, place_of
from games.core.state import TableState
from games.models import Table
from games.screen.refusals import explain
from games.screen.scene import Scenes, scene_for
from games.screen.updates import Screen
from games.tables.moves import Overtaken

from .reading import read_request
from .requests import Tap, carry_out, parse
from .room import Room, rooms
from .sockets import NOT_SAVED, Socket
from .topics import TableTopic, Topic

log = logging.getLogger(__name__)

TRUST_SECONDS = 300  # in case the news of a sign-out is lost

_SEAT_GONE = _("That seat is no longer free for you.")
_YOUR_SEAT = _("It is your turn to sit down.")
#: What a person is told when their place changes.
MOVED = {
    (Place.SEATED, Place.WATCHING): _("You no longer have a seat at this table."),
    (Place.SEATED, Place.IN_LINE): _("It is someone else's turn to sit. You have a place in the line."),
    (Place.NEXT_DEAL, Place.WATCHING): _SEAT_GONE,
    (Place.NEXT_DEAL, Place.IN_LINE): _SEAT_GONE,
    (Place.NEXT_DEAL, Place.SEATED): _YOUR_SEAT,
    (Place.IN_LINE, Place.SEATED): _YOUR_SEAT,
}

_ids = Prepared(lambda slug: Table.objects.filter(slug=slug).values_list("pk"))
_rooms_by_slug: WeakValueDictionary[str, Room] = WeakValueDictionary()


async def _id_of(slug: str) -> int | None:
    if room := _rooms_by_slug.get(slug):
        return room.table_id
    return next((pk for (pk,) in await in_database(_ids, slug)), None)


class TableConsumer(Socket):
    room: Room | None = None
    place = Place.WATCHING
    trusted_until = 0.0  # when the session must be read again before cards are shown
    _refreshed_for: object = None  # what the topics last saw

    @cached_property
    def screen(self) -> Screen:
        return Screen(self.language)

    async def enter(self, arrived_at: float) -> None:
        scope: Any = self.scope
        table_id = await _id_of(slug := scope["url_route"]["kwargs"]["slug"])
        if table_id is None:
            await self.dismiss()
        elif table_id in rooms and rooms[table_id].is_full_for(self.player):
            await self.turn_away()
        else:
            self.trusted_until = time.time() + TRUST_SECONDS
            self.room = _rooms_by_slug[slug] = Room.of(table_id)
            try:
                await self.room.enter(self, arrived_at)
            except Table.DoesNotExist:  # it has closed, and its room has yet to hear
                await self.dismiss()

    async def leave(self) -> None:
        if self.room:
            await self.room.leave(self)

    def open_topic(self, kind: type[Topic]) -> Topic | None:
        return (
            kind(self, self.room) if self.room and issubclass(kind, TableTopic) else super().open_topic(kind)
        )

    async def handle(self, text: str | None) -> None:
        assert self.room
        try:
            request = parse(read_request(text))
            await carry_out(self.room, self.player, request)
            if isinstance(request, Tap):
                self.throttle.refund()  # the game itself limits legal moves
        except Declined as declined:
            await self.decline(declined.reason)
        except Refusal as refusal:
            await self.decline(explain(refusal))
        except (DatabaseError, InterfaceError, Overtaken):
            log.exception("Table %s could not store a request", self.room.table_id)
            metrics.not_saved.inc()
            self.room.presence.wake(time.time())  # the lost time is ours, not the player's
            await self.decline(NOT_SAVED)

    @property
    def is_blank(self) -> bool:
        return self._refreshed_for is None

    async def show(self, scenes: Scenes) -> None:
        state, now = scenes.state, scenes.now
        was, self.place = self.place, place_of(state.table, self.player)
        if self.place is not Place.SEATED:
            self.trusted_until = 0  # a sign-out is announced only to tables where the player sits
        elif now > self.trusted_until:
            await self.check_identity()
        if not self.dismissed and (html := self.screen.update(scenes.of(self.player))):
            if was is not self.place and (was, self.place) in MOVED:
                html = self.screen.redraw(MOVED[was, self.place])
            await self.send(html)
        if self._is_page_outdated(state) and self._is_quiet_moment(state):
            await self.dismiss()
        latest = state.table, state.progress and (state.progress.results, state.progress.winner)
        if latest != self._refreshed_for:
            self._refreshed_for = latest
            for topic in list(self.topics.values()):
                if isinstance(topic, TableTopic):
                    await topic.refresh()

    def _is_page_outdated(self, state: TableState) -> bool:
        """After an upgrade, or when a friend joins someone whose page was made for playing alone."""
        return self._is_old_release or ("alone" in self.query and state.table.among_people)

    @cached_property
    def _is_old_release(self) -> bool:
        scope: Any = self.scope
        is_browser = dict(scope["headers"]).get(b"user-agent", b"").startswith(b"Mozilla")
        return is_browser and self.query.get("release") != settings.BALOOT_RELEASE

    def _is_quiet_moment(self, state: TableState) -> bool:
        is_awaited = self.place is Place.SEATED and state.table.among_people
        return not (is_awaited and (state.has_hand_in_play or state.shuffling))

    async def check_identity(self) -> None:
        await super().check_identity()
        self.trusted_until = 0 if self.dismissed else time.time() + TRUST_SECONDS

    async def let_go(self) -> None:
        await self.decline(_("You signed in or out in another tab, so the table is reloading."))
        await self.dismiss()

    async def decline(self, reason: Promise | str) -> None:
        """Says why nothing changed, and sends the whole table to undo whatever the page had assumed."""
        if self.room and (now := time.time()) < self.trusted_until:  # for the time left on the clock
            self.screen.update(scene_for(self.room.state, self.room.presence, self.player, now))
        await self.send(self.screen.redraw(reason))
