from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import identity_changed
from games.core.signals import match_finished, player_seated
from games.models import Table
from games.tables.locking import touch

from .evenings import refuse_second_seat
from .line import line_at, tables_of
from .models import GROUP_MODE, Member
from .plans import TURN, tell_members


@receiver(identity_changed)
def show_new_name(player: Player, **signal: object) -> None:
    for table_id in tables_of(player):
        touch(table_id)


@receiver(player_seated)
def keep_to_one_table(table: Table, player_id: int, **signal: object) -> None:
    """The mode's own hook does not hear of a seat that is promised from the next deal."""
    if table.mode == GROUP_MODE:
        refuse_second_seat(table, player_id)


@receiver(match_finished)
def call_the_line(match_id: int, **signal: object) -> None:
    for table in Table.objects.filter(match=match_id, mode=GROUP_MODE):
        group = table.at_group.group
        first = list(line_at(table).values_list("pk", flat=True)[: 2 if group.winners_stay else 4])
        tell_members(group, TURN, Member.objects.filter(pk__in=first))
