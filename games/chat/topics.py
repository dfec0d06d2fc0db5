"""One socket's chat. Only people who hold a seat speak or read."""

from django.template.loader import render_to_string
from django.utils import translation

from accounts.models import Player
from accounts.names import marks_for
from games.core.database import in_database
from games.core.news import Body
from games.core.state import Person
from games.live.reading import Request
from games.live.topics import TableTopic, register_topic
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

    async def hear(self, news: Body) -> None:
        line, seat = Line(*news["line"]), self.seat
        if seat is None or line.player in self.table.seats[seat].ignores:
            return
        speaker = self.table.seat_of(line.player)
        from_seat = seat if self.room.state.progress else 0  # the waiting room is the same way up for all
        place = None if speaker is None else PLACES[(speaker - from_seat) % 4]
        await self.send(line=self._render_lines([line]), place=place, mine=speaker == seat)

    async def refresh(self) -> None:
        if self._company is not None and self._company != self._present_company():
            await self._redraw()

    def _present_company(self) -> object:
        seat, occupants = self.seat, self.table.seats
        if seat is None:
            return ()
        return (
            self._has_company(),
            occupants[seat].ignores,
            [(s.player, s.name, s.avatar) for s in occupants],
        )

    def _has_company(self) -> bool:
        return self.seat is not None and (self.table.among_people or not self.room.state.progress)

    async def _redraw(self) -> None:
        self._company = self._present_company()
        if not self._has_company():
            await self.send(open=False)
            return
        table, me = self.table, self.socket.player
        seated = Player.objects.filter(seats__table=table.id).order_by("seats__number")
        lines, people = await in_database(lambda: (recent_lines(table.id, me), list(seated)))
        marks = self._marks(lines)
        faces = [(p.slug, Person(0, p.name, p.avatar, marks.get(p.pk, ""))) for p in people if p.pk != me]
        others = self._render("people", others=faces)
        await self.send(open=True, log=self._render_lines(lines), people=others)

    def _render_lines(self, lines: list[Line]) -> str:
        marks = self._marks(lines)
        said = [
            (
                line,
                Person(0, line.name, line.avatar, marks.get(line.player, "")),
                PHRASES.get(line.phrase, line.text),
                line.phrase in REACTIONS,
            )
            for line in lines
        ]
        return self._render("lines", lines=said, me=self.socket.player)

    def _marks(self, lines: list[Line]) -> dict[int, str]:
        seated = {seat.player: seat.name for seat in self.table.seats if seat.player}
        return marks_for({line.player: line.name for line in lines} | seated)

    def _render(self, part: str, **context: object) -> str:
        with translation.override(self.socket.language):
            return render_to_string(f"chat/{part}.html", context).strip()
