from django.utils.translation import gettext_lazy as _

from engine import rules
from engine.rules import Team
from games.core.declined import Declined
from games.core.finished import may_see_cards
from games.core.modes import Mode, register_mode
from games.models import Match, Table
from games.play.modes import Casual


@register_mode
class RetryMode(Mode):
    """One hand of a finished match, played again from some move."""

    name = "retry"
    rematch_as = Casual
    target = None
    has_proof = allows_watchers = allows_newcomers = counts_in_stats = has_replay = False

    def early_winner(self, game: rules.Match) -> Team | None:
        assert game.hand
        assert game.hand.result
        return game.hand.result.winner or 0

    def shows_cards_to(self, match: Match, player_id: int | None) -> bool:
        return may_see_cards(match.retry.original, player_id)

    def seated(self, table: Table, player_id: int, giver_id: int | None) -> None:
        if table.match and not self.shows_cards_to(table.match, player_id):
            raise Declined(_("Play these deals first"))
