"""The frame of every action on a table, and the steps that they share."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.core.announce import announce_on_commit, table_group
from games.core.declined import Declined
from games.core.news import Changed
from games.models import Seat, Table

NOT_SEATED = _("You are not seated at this table.")


@contextmanager
def locked_table(table_id: int) -> Iterator[Table]:
    """One transaction with the table locked. It saves the table, and tells every room after the commit."""
    with transaction.atomic():
        table = Table.objects.select_for_update().get(pk=table_id)
        yield table
        table.version += 1
        table.save()
        announce_on_commit(table_group(table.pk), Changed(table.version))


def seat_of(table: Table, player_id: int | None) -> Seat:
    seat = table.seats.filter(player=player_id).first() if player_id else None
    if seat is None:
        raise Declined(NOT_SEATED)
    return seat


def require_host(table: Table, player_id: int | None) -> None:
    if player_id is None or table.host_id != player_id:
        raise Declined(_("Only the host can do that."))


def give_seat(seat: Seat, player_id: int | None) -> None:
    seat.player_id, seat.open, seat.covered, seat.votes = player_id, player_id is None, False, []
    seat.taken_at = timezone.now()
    seat.save()


def vacate(table: Table, seat: Seat) -> None:
    """Opens a seat. The host's rights pass on, to someone who is here if possible."""
    was_host = table.host_id == seat.player_id
    give_seat(seat, None)
    if was_host:
        heirs = table.seats.exclude(player=None).order_by("covered", "number")
        table.host_id = heirs.values_list("player", flat=True).first()


def forget_past_players(table: Table) -> None:
    Seat.past_players.through.objects.filter(seat__table=table).delete()


def touch(table_id: int) -> None:
    """Makes every room load the table again, after a change to something that it shows."""
    with suppress(Table.DoesNotExist), locked_table(table_id):
        pass
