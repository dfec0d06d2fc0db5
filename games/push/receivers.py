from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _

from accounts.limits import Limit
from accounts.models import Ignore, Player
from games.core.signals import player_seated
from games.models import Table

from .jobs import notify
from .kinds import Kind, register_kind

SEATED = register_kind(
    Kind("seated", _("Someone sits down at my waiting table"), _("%(name)s has sat down at your table."), 300)
)
SITTINGS = Limit("pushed-sittings", most=10, seconds=600)  # a table


@receiver(player_seated)
def tell_host(table: Table, player_id: int, **signal: object) -> None:
    if table.match_id or table.host_id is None or table.host_id == player_id:
        return
    if not Ignore.objects.filter(player=table.host_id, other=player_id).exists() and SITTINGS.allows(
        table.pk
    ):
        notify(table.host_id, SEATED, table.get_absolute_url(), Player.objects.get(pk=player_id).name)
