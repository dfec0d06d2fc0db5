from urllib.parse import urlsplit

from accounts.models import Player
from games.core.player_data import PlayerData, register_player_data
from games.core.stored import Json

from .models import Preference, Subscription


@register_player_data
class Notifications(PlayerData):
    models = (Subscription, Preference)

    def merge(self, guest: Player, player: Player) -> None:
        """A subscription stays behind with its session, which is the guest's no longer."""
        guest.push_preferences.exclude(kind__in=player.push_preferences.values("kind")).update(player=player)

    def export(self, player: Player) -> Json:
        return {
            "notifications": dict(player.push_preferences.values_list("kind", "is_on")),
            "push_services": [urlsplit(each.endpoint).hostname for each in player.subscriptions.all()],
        }
