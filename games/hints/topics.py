"""One socket's hints. They come from the seat's own view, and never where other people play."""

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from engine.bots import core_is_loaded, hint, weigh
from engine.bots.expert import about_equal
from engine.rules import SeatView, seat_view
from games.core.database import in_database, store
from games.core.declined import Declined
from games.live import bots
from games.live.reading import Request
from games.live.topics import TableTopic, register_topic
from games.models import Match, Participant

from .wording import explanation

NOT_HERE = _("Hints are only for playing alone against the computer.")


@register_topic
class HintTopic(TableTopic):
    name = "hint"
    burst, a_second = 10, 1.0
    _offered: bool | None = None

    async def receive(self, request: Request) -> None:
        if not request:
            await self.refresh()
            return
        state, seat = self.room.state, self.seat
        # Those who have left count too: they may come back, and the match is in their record.
        people = Participant.objects.filter(match=state.seen.match_id)
        if seat is None or not self._is_alone() or await in_database(people.count) > 1:
            raise Declined(NOT_HERE)
        if state.game is None or state.game.hand is None or state.hand.turn != seat:
            raise Declined(_("Ask for a hint when it is your turn."))
        await store(Match.objects.filter(pk=state.seen.match_id).update, earned_level="")
        view, think_ms = seat_view(state.hand, seat), bots.allowance(pause=1)
        move, why = await bots.in_pool(lambda: _advice(view, think_ms), otherwise=lambda: _advice(view, 0))
        await self.send(seen="{}-{}".format(*state.seen), move=move, why=self.socket.translate(why))

    async def refresh(self) -> None:
        if (offered := self._is_alone()) != self._offered:
            self._offered = offered
            await self.send(offered=offered)

    def _is_alone(self) -> bool:
        state, progress = self.room.state, self.room.state.progress
        if progress is None or progress.winner is not None or progress.rated:
            return False
        if not self.table.mode.allows_hints(state):
            return False
        someone_left = any(occupant.vacated for occupant in self.table.seats)
        return self.seat is not None and not (self.table.among_people or someone_left)


def _advice(view: SeatView, think_ms: float) -> tuple[str, Promise]:
    move, reason = hint(view, think_ms=think_ms)
    has_time = think_ms >= 1000 * bots.FULL_THOUGHT and core_is_loaded()
    return move, explanation(view, move, reason, about_equal(weigh(view), move) if has_time else None)
