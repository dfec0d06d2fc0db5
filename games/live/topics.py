"""What a socket carries beside the cards, such as chat. A frame is `@TOPIC {json}`, in both directions.

A socket is sent nothing on a topic until its page has spoken of it.
"""

import json
from typing import TYPE_CHECKING, ClassVar, TypeVar

from engine.rules import Seat
from games.core.news import Body
from games.core.state import TableInfo

from .limits import Throttle
from .reading import MAX_CHARACTERS, Request

if TYPE_CHECKING:
    from .room import Room
    from .sockets import Socket


class Topic:
    """One topic on one socket of any page. Each has limits of its own, so none can crowd out another."""

    name: ClassVar[str]
    max_characters = MAX_CHARACTERS
    burst, a_second = 20, 2.0

    def __init__(self, socket: "Socket") -> None:
        self.socket = socket
        self.throttle = Throttle(self.burst, self.a_second)

    async def receive(self, request: Request) -> None:
        """Takes what the page sent. A `Declined` goes back to it as `{"declined": reason}`."""

    async def hear(self, news: Body) -> None:
        """Takes what was published to a group that the socket follows, or relayed at its table."""

    async def close(self) -> None:
        """The socket has gone."""

    async def send(self, **message: object) -> None:
        if not self.socket.dismissed:
            await self.socket.send(f"@{self.name} {json.dumps(message, ensure_ascii=False)}")


class TableTopic(Topic):
    """A topic that only a table's socket has."""

    def __init__(self, socket: "Socket", room: "Room") -> None:
        super().__init__(socket)
        self.room = room

    @property
    def table(self) -> TableInfo:
        return self.room.state.table

    @property
    def seat(self) -> Seat | None:
        """From the session and the table as they are now, never from a message."""
        return self.table.seat_of(self.socket.player)

    async def refresh(self) -> None:
        """Follows every change to the table, and the end of every hand."""

    async def relay(self, **news: object) -> None:
        """To every socket at the table, this one included."""
        await self.room.relay(self.name, news)


topics: dict[str, type[Topic]] = {}

AnyTopic = TypeVar("AnyTopic", bound=type[Topic])


def register_topic(topic: AnyTopic) -> AnyTopic:
    assert topic.name not in topics, f"two topics are named {topic.name}"
    topics[topic.name] = topic
    return topic
