from django.db.models import F

from accounts.models import Player
from games.core.player_data import PlayerData, register_player_data
from games.core.stored import Json
from games.scorekeeper.models import Sheet

from .entering import drop
from .jobs import advance_soon
from .locking import locked_cup, show_change
from .models import Cup, Entrant, Stage
from .running import cancel

LIVE = (Stage.OPEN, Stage.RUNNING)


@register_player_data
class Cups(PlayerData):
    models = (Cup, Entrant)
    keeps_guests = (Entrant,)

    def merge(self, guest: Player, player: Player) -> None:
        """Where both had entered, the account's place stands, unless only the guest has a pair."""
        guest.cups.update(organiser=player)
        for entry in guest.cup_entries.select_related("cup"):
            if entry.pair_id:
                player.cup_entries.filter(cup=entry.cup, pair=None).delete()
            if player.cup_entries.filter(cup=entry.cup).exists():
                drop(entry.cup, entry)
            advance_soon(entry.cup_id)
        guest.cup_entries.update(player=player)

    def export(self, player: Player) -> Json:
        entries = player.cup_entries.select_related("cup")
        return {
            "cups_entered": [
                {"slug": one.cup.slug, "name": one.cup.name, "won": one.cup.champion_id == (one.pair_id or 0)}
                for one in entries
            ],
            "cups_organised": list(
                player.cups.order_by("pk").values("slug", "name", "stage", at=F("changed_at"))
            ),
        }

    def leave(self, player: Player) -> None:
        """Their cups pass to the first entrant. With none, a cup that has not begun is cancelled."""
        own = Cup.objects.filter(entrants__player=player) | player.cups.all()
        for cup_id in sorted(set(own.filter(stage__in=LIVE).values_list("pk", flat=True))):
            with locked_cup(cup_id) as cup:
                for entry in cup.entrants.filter(player=player):
                    drop(cup, entry)
                if cup.organiser_id == player.pk:
                    cup.organiser_id = cup.entrants.values_list("player", flat=True).first()
                    Sheet.objects.filter(tie__cup=cup).update(keeper=cup.organiser_id)
                    if cup.organiser_id is None and (cup.stage == Stage.OPEN or cup.real_cards):
                        cancel(cup)
                show_change(cup)
            advance_soon(cup_id)
