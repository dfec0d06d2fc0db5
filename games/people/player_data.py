from accounts.models import Ignore, Player
from games.core.player_data import PlayerData, register_player_data
from games.core.stored import Json
from games.models import Knock, Move, Participant, Seat, Table


@register_player_data
class SeatsAndIgnores(PlayerData):
    """Seats and matches are merged before any app's share, in `merging`."""

    models = (Ignore, Knock, Move, Participant, Seat, Table)
    keeps_guests = (Participant,)

    def merge(self, guest: Player, player: Player) -> None:
        Ignore.carry(guest.pk, player.pk)
        guest.knocks.exclude(table__knocks__player=player).update(player=player)

    def export(self, player: Player) -> Json:
        ignores = player.ignores.order_by("pk").values_list("other__slug", "other__name", "blocks")
        return {
            "seats": [
                {"table": slug, "seat": n} for slug, n in player.seats.values_list("table__slug", "number")
            ],
            "requests_to_join": list(player.knocks.values("asked_at", "allowed")),
            "ignores": [{"slug": slug, "name": name, "blocks": blocks} for slug, name, blocks in ignores],
        }
