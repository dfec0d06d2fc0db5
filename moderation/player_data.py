"""What a merge, a download and a deletion mean here."""

from django.db import transaction
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Player, User
from games.core.player_data import PlayerData, register_player_data
from games.core.stored import Json

from .models import Entry, Line, Report, Sanction
from .sanctioning import enforce, restate


@register_player_data
class Moderation(PlayerData):
    models = (Entry, Line, Report, Sanction)

    def merge(self, guest: Player, player: Player) -> None:
        """The account answers for all that the guest did."""
        Report.objects.filter(reporter=guest).update(reporter=player)
        for model in (Report, Line, Entry):
            model.objects.filter(player=guest).update(player=player)
        moved = Sanction.objects.filter(player=guest).update(player=player)
        if moved or player.is_banned:  # a banned account must not keep the guest's seats either
            restate(player)
            # Afterwards, since it locks tables, and the merge has already locked the stats.
            transaction.on_commit(lambda: enforce(player.pk), robust=True)

    def export(self, player: Player) -> Json:
        """Without open reports, whose time would tell who filed them, or any sign of one about another."""
        closed = player.reports.exclude(outcome="").order_by("pk")
        lines = player.reported_lines.filter(report__in=closed)
        return {
            "sanctions": list(
                player.sanctions.values(
                    "kind", "offence", "words", "old_name", "given_at", "until", "lifted_at"
                )
            ),
            "reports_filed": list(
                player.reports_filed.order_by("pk").values("name", "offence", "note", "filed_at")
            ),
            "reports_about": list(closed.values("name", "offence", "outcome")),
            "messages_in_reports": list(
                lines.order_by("said_at").values("phrase", "text", "said_at").distinct()
            ),
        }


@receiver(pre_delete, sender=User)
def forget_moderator(instance: User, **signal: object) -> None:
    """Every other row about a person goes with them, or loses its link."""
    Entry.objects.filter(account=instance).update(moderator="")


@receiver(pre_delete, sender=Player)
def erase_reported_words(instance: Player, **signal: object) -> None:
    instance.reported_lines.update(phrase="", text="")
