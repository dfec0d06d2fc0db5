from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _

from accounts.limits import Limit
from accounts.models import Player
from accounts.signals import identity_changed
from games.core.signals import player_seated
from games.models import Table
from games.push.jobs import notify
from games.push.kinds import Kind, register_kind
from games.tables.locking import touch

from .line import tables_waited_at
from .membership import is_member, members_at
from .models import GROUP_MODE

GATHERING = register_kind(Kind("gathering", _("My majlis gathers"), _("%(name)s is gathering now."), 1800))
CALLS = Limit("gatherings", most=3, seconds=6 * 3600)  # a group


@receiver(identity_changed)
def show_new_name(player: Player, **signal: object) -> None:
    for table_id in tables_waited_at(player):
        touch(table_id)


@receiver(player_seated)
def call_members(table: Table, player_id: int, **signal: object) -> None:
    """When a member is the first to sit down."""
    if (
        table.mode != GROUP_MODE
        or table.seats.exclude(player=None).count() > 1
        or not is_member(table, player_id)
    ):
        return
    group = table.at_group.group
    if CALLS.allows(group.pk):
        for member_id in members_at(table).exclude(player=player_id).values_list("player", flat=True):
            notify(member_id, GATHERING, group.get_absolute_url(), group.name)
