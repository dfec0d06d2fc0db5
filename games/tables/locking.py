"""The frame of every action on a table, and the steps that they share."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.prepared import Prepared
from games.core.announce import announce_on_commit, table_group, tell
from games.core.declined import Declined
from games.core.modes import mode_of
from games.core.news import Changed, ChangedBeside
from games.models import Seat, Table

NOT_SEATED = _("You are not seated at this table.")
#: What lapses at each seat with its hand.
NEW_HAND: dict[str, object] = {"votes": [], "picking_until": None, "picking_spent": 0}

_locked = Prepared(lambda pk: Table.objects.select_for_update().filter(pk=pk))
_seat = Prepared(lambda table, player: Seat.objects.filter(table=table, player=player))


@contextmanager
def locked_table(table_id: int) -> Iterator[Table]:
    """One transaction with the table locked. It saves the table, and tells every room after the commit."""
    with transaction.atomic():
        if (table := _locked.first(table_id)) is None:
            raise Table.DoesNotExist
        yield table
        table.version += 1
        table.save()
        announce_on_commit(table_group(table.pk), Changed(table.version))
        for table_id in mode_of(table).tables_beside(table):
            announce_on_commit(table_group(table_id), ChangedBeside())


def seat_of(table: Table, player_id: int | None) -> Seat:
    seat = _seat.first(table.pk, player_id) if player_id else None
    if seat is None:
        raise Declined(NOT_SEATED)
    return seat


def require_host(table: Table, player_id: int | None) -> None:
    if player_id is None or table.host_id != player_id:
        raise Declined(_("Only the host can do that."))


def give_seat(seat: Seat, player_id: int | None, since: datetime | None = None) -> None:
    seat.player_id, seat.newcomer, seat.covered, seat.votes = player_id, None, False, []
    seat.vacated, seat.taken_at = player_id is None, since or timezone.now()
    seat.save()


def vacate(table: Table, seat: Seat) -> None:
    """Frees a seat. The host's rights pass on, to someone who is here if possible."""
    was_host = table.host_id == seat.player_id
    give_seat(seat, None)
    if was_host:
        heirs = table.seats.exclude(player=None).order_by("covered", "number")
        table.host_id = heirs.values_list("player", flat=True).first()


def clear_seats(table: Table) -> None:
    """Forgets all that held for one match only."""
    table.seats.update(vacated=False, **NEW_HAND)
    Seat.past_players.through.objects.filter(seat__table=table).delete()


def tell_table(table: Table, words: Promise, player: Player | None) -> None:
    """Says on every page at the table what someone has done."""
    name = f"\u2068{player.name if player else ''}\u2069"  # isolated, so that it cannot reorder the words
    tell(table_group(table.pk), lambda: str(words) % {"name": name})


def touch(table_id: int) -> None:
    """Makes every room load the table again, after a change to something that it shows."""
    with suppress(Table.DoesNotExist), locked_table(table_id):
        pass
