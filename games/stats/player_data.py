from accounts.models import Player
from games.core.player_data import PlayerData, register_player_data
from games.core.stored import Json

from .bot_level import bot_level_of
from .models import Career, Partnership, PlayerResult, Rating
from .ratings import rating_of
from .recounting import recount_players


@register_player_data
class Stats(PlayerData):
    models = (Career, Partnership, PlayerResult, Rating)

    def merge(self, guest: Player, player: Player) -> None:
        recount_players([player.pk])

    def export(self, player: Player) -> Json:
        """All the rest follows from the matches."""
        return {
            "rating": rating_of(player.pk) if player.user else None,
            "bot_level": bot_level_of(player).number,
        }
