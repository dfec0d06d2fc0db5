from django.db.models import F

from accounts.models import Player
from games.core.player_data import PlayerData, register_player_data
from games.core.stored import Json

from .entries import tally
from .models import Entry
from .receivers import list_results


@register_player_data
class Entries(PlayerData):
    models = keeps_guests = (Entry,)

    def merge(self, guest: Player, player: Player) -> None:
        """Of two tries at one set, the first to be finished counts, and the other becomes practice."""
        both = Entry.objects.select_for_update().filter(player__in=(guest, player), counts=True)
        counted = set()
        for entry in both.order_by(F("finished_at").asc(nulls_last=True), "pk"):
            if entry.deal_set_id in counted and not entry.finished_at:
                entry.delete()
            elif entry.deal_set_id in counted:
                tally(entry, -1)
                Entry.objects.filter(pk=entry.pk).update(counts=False, is_listed=False)
            counted.add(entry.deal_set_id)
        guest.entries.update(player=player)
        list_results(player)

    def export(self, player: Player) -> Json:
        entries = player.entries.order_by("pk").values(
            "counts", "margins", "started_at", "finished_at", day=F("deal_set__day"), set=F("deal_set__slug")
        )
        return {"deal_sets": list(entries)}
