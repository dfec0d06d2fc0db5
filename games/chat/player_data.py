from accounts.models import Player
from games.core.player_data import PlayerData, register_player_data
from games.core.stored import Json

from .models import Message

MOST_EXPORTED = 10_000  # the latest


@register_player_data
class Messages(PlayerData):
    models = (Message,)

    def merge(self, guest: Player, player: Player) -> None:
        guest.messages.update(player=player)

    def export(self, player: Player) -> Json:
        latest = player.messages.order_by("-pk")[:MOST_EXPORTED]
        return {"messages": list(latest.values("phrase", "text", "said_at"))}
