"""Whatever shares the table's socket with the game: chat, voice, hints and the shuffle.

A frame is `@TOPIC {json}` in both directions. It is never stored up behind the cards' motion, and a socket is
sent nothing on a topic until its page has spoken of it.
"""

import json
from typing import TYPE_CHECKING, ClassVar

from engine.rules import Seat

from .announce import News
from .requests import MAX_CHARACTERS, Request
from .room import Room
from .state import TableInfo
from .throttle import Throttle

if TYPE_CHECKING:
    from .consumer import TableConsumer


class Aside:
    """One topic on one socket. Each has limits of its own, so that none can crowd out the cards."""

    topic: ClassVar[str]
    max_characters = MAX_CHARACTERS
    burst, a_second = 20, 2.0

    def __init__(self, socket: "TableConsumer", room: Room) -> None:
        self.socket, self.room = socket, room
        self.throttle = Throttle(self.burst, self.a_second)

    @property
    def table(self) -> TableInfo:
        return self.room.state.table

    @property
    def seat(self) -> Seat | None:
        """From the session and the table as they are now, never from a message."""
        return self.table.seat_of(self.socket.player)

    async def receive(self, request: Request) -> None:
        """Takes what the page sent. A `Declined` goes back to it as `{"declined": reason}`."""

    async def hear(self, news: News) -> None:
        """Takes what any socket at the table has relayed, this one included."""

    async def refresh(self) -> None:
        """Follows every change to the table, and the end of every hand."""

    async def close(self) -> None:
        """The socket has gone."""

    async def send(self, **message: object) -> None:
        if not self.socket.dismissed:
            await self.socket.send(f"@{self.topic} {json.dumps(message, ensure_ascii=False)}")

    async def relay(self, **news: object) -> None:
        await self.room.relay(self.topic, news)
