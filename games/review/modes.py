from engine import rules
from engine.rules import Team
from games.core.modes import Mode, register_mode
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
