import time

from django.utils import translation

from games.core import online
from games.core.alerts import alert_for
from games.core.database import in_database
from games.live.consumer import TableConsumer
from games.live.reading import Request
from games.live.sockets import Socket
from games.live.topics import Topic, register_topic


@register_topic
class HereTopic(Topic):
    """`{}` says that the page is in sight, and gets no answer. It may add `hidden`, or `ask`."""

    name = "here"
    burst, a_second = 20, 1.0

    def __init__(self, socket: Socket) -> None:
        super().__init__(socket)
        self.player, self.in_sight_until = socket.player, 0.0
        if self.player:
            online.pages.setdefault(self.player, set()).add(self)

    async def receive(self, request: Request) -> None:
        self.in_sight_until = 0 if request.get("hidden") else time.monotonic() + online.PAGE_SILENCE
        if request.get("ask"):
            await self.show_alerts()

    async def close(self) -> None:
        if self.player:
            online.pages[self.player].discard(self)
            if not online.pages[self.player]:
                del online.pages[self.player]
            if self.in_sight_until > time.monotonic():
                until = min(self.in_sight_until, time.monotonic() + online.NEXT_PAGE)
                online.closed[self.player] = until, self.table()

    def table(self) -> int:
        if isinstance(self.socket, TableConsumer) and self.socket.room:
            table, progress, *_hidden = self.socket.room.state
            is_playing = progress and progress.winner is None and table.seat_of(self.player) is not None
            return table.id if is_playing else -table.id
        return online.NO_TABLE

    async def show_alerts(self) -> None:
        if self.socket.player:
            await self.send(alert=await in_database(self._alert, self.socket.player))

    def _alert(self, player_id: int) -> object:
        with translation.override(self.socket.language):
            return alert_for(player_id)
