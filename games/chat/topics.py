"""One socket's chat. Only people who hold a seat speak or read, and a majlis's members."""

from collections.abc import Hashable

from accounts.names import marks_for
from games.core.announce import announce, table_group
from games.core.database import in_database
from games.core.news import Body, TopicNews
from games.core.state import Person, SeatInfo
from games.live.reading import Request
from games.live.topics import TableTopic, register_topic
from games.screen.panel import render_panel
from games.screen.scene import PLACES

from .phrases import PHRASES, REACTIONS
from .saying import Line, recent_lines, say


@register_topic
class ChatTopic(TableTopic):
    name = "chat"
    _company: object = None  # what the page's log and list of people were last drawn from

    async def receive(self, request: Request) -> None:
        if not request:
            if self._company is None:  # a page greets once
                await self._redraw()
            return
        words = request.get("phrase"), request.get("text")
        line = await in_database(say, self.table.id, self.socket.player, *words)
        await self.send(sent=True)
        await self.relay(line=list(line))
        for table_id in self.table.beside:
            await announce(table_group(table_id), TopicNews(self.name, {"line": list(line), "beside": True}))

    async def hear(self, news: Body) -> None:
        line, me = Line(*news["line"]), self._me
        if me is None or line.player in me.ignores:
            return
        if news.get("beside") and all(member.player != me.player for member in self.table.members):
            return
        speaker = self.table.seat_of(line.player)
        from_seat = (
            (self.seat or 0) if self.room.state.progress else 0
        )  # a waiting room is one way up for all
        place = None if speaker is None else PLACES[(speaker - from_seat) % 4]
        await self.send(line=self._render_lines([line]), place=place, mine=line.player == me.player)

    async def refresh(self) -> None:
        if self._company is not None and self._company != self._present_company():
            await self._redraw()

    @property
    def _me(self) -> SeatInfo | None:
        return self.table.talker(self.socket.player)

    def _present_company(self) -> object:
        if (me := self._me) is None:
            return ()
        return self._has_company(), me.ignores, [(s.player, s.name, s.avatar) for s in self.table.seats]

    def _has_company(self) -> bool:
        return self.table.among_people or not self.room.state.progress or len(self.table.members) > 1

    async def _redraw(self) -> None:
        self._company = self._present_company()
        if (talker := self._me) is None or not self._has_company():
            await self.send(open=False)
            return
        if self.seat is None:  # a sign-out is told only to tables where the player sits
            await self.socket.follow_player()
        table, me = self.table, self.socket.player
        lines = await in_database(recent_lines, table, talker)
        marks = self._marks(lines)
        faces = tuple(
            (one.slug, Person(0, one.name, one.avatar, marks.get(one.player, "")))
            for one in table.seats
            if one.player and one.player != me
        )
        others = self._render("people", others=faces)
        await self.send(open=True, log=self._render_lines(lines), people=others)

    def _render_lines(self, lines: list[Line]) -> str:
        marks = self._marks(lines) if lines else {}
        return "".join(
            self._render(
                "line",
                line=line,
                speaker=Person(0, line.name, line.avatar, marks.get(line.player, "")),
                said=PHRASES.get(line.phrase, line.text),
                is_reaction=line.phrase in REACTIONS,
                is_mine=line.player == self.socket.player,
            )
            for line in lines
        )

    def _marks(self, lines: list[Line]) -> dict[int, str]:
        seated = {seat.player: seat.name for seat in self.table.seats if seat.player}
        return marks_for({line.player: line.name for line in lines} | seated)

    def _render(self, part: str, **context: Hashable) -> str:
        return render_panel(f"chat/{part}.html", context, self.socket.language)
