from games.core.database import in_database
from games.core.news import Body
from games.live.reading import Request
from games.live.topics import Topic, register_topic
from games.models import Table


@register_topic
class KnockTopic(Topic):
    """Tells someone who has asked to come in that there is no more to wait for."""

    name = "knock"

    async def receive(self, request: Request) -> None:
        await self.socket.follow_player()  # first, so that no answer falls in between
        if not await in_database(self._is_waiting):
            await self.send(over=True)

    async def hear(self, news: Body) -> None:
        await self.send(over=True)

    def _is_waiting(self) -> bool:
        tables = Table.objects.filter(knocks__player=self.socket.player or 0, knocks__allowed=None)
        return any(table.open_knocks().filter(player=self.socket.player).exists() for table in tables)
