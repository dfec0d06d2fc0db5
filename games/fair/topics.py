"""A page's part in the shuffle, and the proof that it is sent as each hand ends."""

import re

from games.core.database import in_database
from games.core.declined import Declined
from games.live.reading import NOT_UNDERSTOOD, Request
from games.live.topics import TableTopic, register_topic
from games.tables.shuffling import contribute, next_commitment

from .frames import frame_for, is_between_matches


@register_topic
class FairTopic(TableTopic):
    name = "fair"
    max_characters = 200
    burst, a_second = 20, 1.0

    _sent: object = None

    async def receive(self, request: Request) -> None:
        """Any message is a greeting. It may hold a `commitment`, its `randomness`, or `next`."""
        commitment, randomness = _hex(request, "commitment"), _hex(request, "randomness")
        if self.seat is not None:
            if (commitment or randomness) and self.room.state.shuffling:
                await self.room.act(contribute, self.socket.player, commitment, randomness)
            asks = request.get("next") and is_between_matches(self.room.state)
            if asks and (promised := await in_database(next_commitment, self.table.id)):
                await self.send(next=promised)
        await self.refresh()

    async def refresh(self) -> None:
        if (frame := frame_for(self.room.state, self.socket.player)) != self._sent:
            self._sent = frame
            await self.send(**frame)


def _hex(request: Request, name: str) -> str | None:
    value = request.get(name)
    if value is None or (isinstance(value, str) and re.fullmatch("[0-9a-f]{64}", value)):
        return value
    raise Declined(NOT_UNDERSTOOD)
