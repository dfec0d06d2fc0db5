from django.db.models import F

from accounts.models import Player
from games.core.player_data import PlayerData, register_player_data
from games.core.stored import Json

from .entries import settle, tally
from .models import Entry
from .receivers import list_results


@register_player_data
class Entries(PlayerData):
    models = keeps_guests = (Entry,)

    def merge(self, guest: Player, player: Player) -> None:
        """Of two tries at one set, each deal counts as it was first played."""
        both = Entry.objects.select_for_update().filter(player__in=(guest, player), counts=True)
        firsts: dict[int, Entry] = {}
        for entry in both.order_by("pk"):
            if (first := firsts.setdefault(entry.deal_set_id, entry)) != entry:
                _give_way(entry, first)
        guest.entries.update(player=player)
        for first in firsts.values():
            settle(first.pk)
        list_results(player)

    def export(self, player: Player) -> Json:
        entries = player.entries.order_by("pk").values(
            "counts", "margins", "started_at", "finished_at", day=F("deal_set__day"), set=F("deal_set__slug")
        )
        return {"deal_sets": list(entries)}


def _give_way(later: Entry, first: Entry) -> None:
    if first.finished_at and later.finished_at:
        tally(later, -1)
        Entry.objects.filter(pk=later.pk).update(counts=False, is_listed=False)
        return
    if len(later.margins) > len(first.margins):
        first.matches.filter(deal__number__gt=len(first.margins)).update(entry=None)
        later.matches.filter(deal__number__gt=len(first.margins)).update(entry=first)
    later.delete()
