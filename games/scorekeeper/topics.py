from games.core.news import Body
from games.live.reading import Request
from games.live.topics import Topic, register_topic

from .writing import followers_of


@register_topic
class SheetTopic(Topic):
    """`{"slug": …}` follows a sheet. The page is told when to fetch it again."""

    name = "sheet"

    async def receive(self, request: Request) -> None:
        if isinstance(slug := request.get("slug"), str) and slug.isascii() and slug.isalnum():
            await self.socket.follow(followers_of(slug[:12]))
            await self.send(changed=True)

    async def hear(self, news: Body) -> None:
        await self.send(changed=True)
