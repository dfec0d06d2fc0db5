from accounts.models import Player
from games.core.player_data import PlayerData, register_player_data
from games.core.stored import Json

from . import queue
from .locking import QUEUE
from .models import Ticket


@register_player_data
class Tickets(PlayerData):
    models = (Ticket,)
    locks = (QUEUE,)

    def merge(self, guest: Player, player: Player) -> None:
        if Ticket.objects.filter(player=guest).exists():  # this browser is the one that is waiting now
            Ticket.objects.filter(player=player).delete()
            Ticket.objects.filter(player=guest).update(player=player)

    def export(self, player: Player) -> Json:
        return {"queue": Ticket.objects.filter(player=player).values("preset", "queued_at").first()}

    def leave(self, player: Player) -> None:
        queue.leave(player)
