from accounts.models import Player
from games.core.player_data import PlayerData, register_player_data
from games.core.stored import Json

from .models import LessonDone


@register_player_data
class LessonsDone(PlayerData):
    models = keeps_guests = (LessonDone,)

    def merge(self, guest: Player, player: Player) -> None:
        guest.lessons_done.exclude(lesson__in=player.lessons_done.values("lesson")).update(player=player)

    def export(self, player: Player) -> Json:
        return {"lessons": sorted(player.lessons_done.values_list("lesson", flat=True))}
