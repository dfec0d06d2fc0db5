from accounts.models import Player
from games.core.player_data import PlayerData, register_player_data
from games.core.stored import Json

from .models import Chair, Sheet
from .writing import lines_of


@register_player_data
class Sheets(PlayerData):
    models = keeps_guests = (Sheet, Sheet.writers.through, Chair)

    def merge(self, guest: Player, player: Player) -> None:
        guest.sheets.update(keeper=player)
        player.sheets_shared.add(*guest.sheets_shared.all())
        guest.chairs.exclude(match__chairs__player=player).update(player=player)

    def export(self, player: Player) -> Json:
        own = (player.sheets.all() | player.sheets_shared.all()).distinct().order_by("pk")
        return {
            "score_sheets": [
                {"slug": sheet.slug, "hands": list(lines_of(sheet).values("match", "us", "them"))}
                for sheet in own
            ],
            "matches_with_real_cards": list(
                player.chairs.values("seat", "match__started_at", "match__winner")
            ),
        }
