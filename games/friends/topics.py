import asyncio
from contextlib import suppress

from django.db import DatabaseError, InterfaceError

from games.core import online
from games.core.database import in_database
from games.live.reading import Request
from games.live.topics import Topic, register_topic

from .friendship import friends_of, requests_to
from .statuses import visible_friends

READ_EVERY = 4  # ticks


@register_topic
class FriendsTopic(Topic):
    """Tells the list of friends when to fetch itself again. It names nobody."""

    name = "friends"
    _watching: asyncio.Task[None] | None = None

    async def receive(self, request: Request) -> None:
        if self.socket.player and (self._watching is None or self._watching.done()):
            self._watching = asyncio.create_task(self._watch(self.socket.player))

    async def close(self) -> None:
        if self._watching:
            self._watching.cancel()

    async def _watch(self, player_id: int) -> None:
        shown, visible, listed = None, list[int](), list[set[int]]()
        while True:
            with suppress(DatabaseError, InterfaceError):  # the last reading will do
                visible, listed = await in_database(_people, player_id)
            for _tick in range(READ_EVERY):
                # One who hides changes nothing here, unless they were seen a moment ago.
                seen = {pk: table for pk in visible if (table := online.table_of(pk)) is not None}
                if shown != (shown := (seen, listed)):
                    await self.send(changed=True)
                await asyncio.sleep(online.TICK)


def _people(player_id: int) -> tuple[list[int], list[set[int]]]:
    lists = friends_of(player_id), requests_to(player_id)
    return visible_friends(player_id), [set(people.values_list("pk", flat=True)) for people in lists]
