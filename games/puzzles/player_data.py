from accounts.models import Player
from games.core.player_data import PlayerData, register_player_data
from games.core.stored import Json

from .models import Attempt, Solver
from .ratings import rate_again, solver_of


@register_player_data
class Attempts(PlayerData):
    models = (Attempt, Solver)
    keeps_guests = (Attempt,)

    def merge(self, guest: Player, player: Player) -> None:
        """Where both tried a puzzle, the earlier attempt stays."""
        for attempt in guest.attempts.filter(puzzle__in=player.attempts.values("puzzle")):
            both = Attempt.objects.filter(player__in=(guest, player), puzzle=attempt.puzzle)
            both.latest("made_at").delete()
        if guest.attempts.update(player=player):
            rate_again(player)

    def export(self, player: Player) -> Json:
        attempts = list(player.attempts.order_by("made_at").values("puzzle", "card", "solved", "made_at"))
        return {"puzzles": attempts, "puzzle_rating": solver_of(player).points if attempts else None}
