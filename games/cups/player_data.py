from functools import partial

from django.db import transaction
from django.db.models import F

from accounts.models import Player
from games.core.player_data import PlayerData, register_player_data
from games.core.stored import Json
from games.models import Seat
from games.scorekeeper.models import Sheet
from games.tables import seating

from .entering import drop
from .jobs import advance_soon
from .locking import CUPS, locked_cup, show_change
from .models import AT_A_TABLE, Cup, Entrant, Stage
from .running import cancel

LIVE = (Stage.OPEN, Stage.RUNNING)


@register_player_data
class Cups(PlayerData):
    models = keeps_guests = (Cup, Entrant)
    locks = (CUPS,)

    def merge(self, guest: Player, player: Player) -> None:
        """Where both had entered, the account's place stands, unless the guest's has more ahead of it."""
        guest.cups.update(organiser=player)
        for entry in guest.cup_entries.select_related("cup"):
            if own := player.cup_entries.filter(cup=entry.cup).first():
                given_up = min(entry, own, key=_prospects)
                seats = Seat.objects.filter(
                    player=player, table__tie__state__in=AT_A_TABLE, table__tie__cup=entry.cup
                )
                tables = [seat.table_id for seat in seats if given_up.pair_id in seat.table.tie.sides]
                drop(entry.cup, given_up)
                for table_id in tables:
                    transaction.on_commit(partial(seating.leave, table_id, player.pk), robust=True)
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


def _prospects(entrant: Entrant) -> tuple[bool, bool]:
    is_ahead = any(entrant.pair_id in tie.sides and not tie.is_decided for tie in entrant.cup.ties.all())
    return entrant.pair_id is not None, is_ahead
