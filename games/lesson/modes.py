from django.utils.translation import gettext_lazy as _

from engine.rules import Card, Seat
from games.core.declined import Declined
from games.core.modes import Mode, register_mode
from games.core.state import TableState
from games.models import Match, Table
from games.play.modes import Casual

from .deals import DEALS
from .script import scripted_move, set_deal


@register_mode
class Lesson(Mode):
    name = "lesson"
    rematch_as = Casual
    has_proof = allows_watchers = allows_newcomers = counts_in_stats = has_replay = False

    def deck(self, match: Match, hand_number: int) -> tuple[Card, ...]:
        if hand_number > len(DEALS):
            return super().deck(match, hand_number)
        return tuple(DEALS[hand_number - 1].deck.split())

    def check_move(self, state: TableState, move: str) -> None:
        """A move against the rules is left to the engine, whose reason teaches more."""
        wanted = scripted_move(state.progress)
        if wanted and move != wanted and (move == "sawa" or move in state.hand.legal(0)):
            raise Declined(_("That is allowed, but for this lesson take the one that glows."))

    async def bot_move(self, state: TableState, seat: Seat) -> str | None:
        return scripted_move(state.progress)

    def allows_hints(self, state: TableState) -> bool:
        return not set_deal(state.progress)

    def deals_by_itself(self, state: TableState) -> bool:
        """A learner reads for as long as they like."""
        return not set_deal(state.progress)

    def is_resumable(self, table: Table) -> bool:
        """A lesson is over once its last set deal is scored, unless the learner has played on."""
        latest = table.match.hands.last() if table.match else None
        return latest is not None and (latest.number != len(DEALS) or latest.result is None)
