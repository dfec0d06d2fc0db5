"""The frame of every action on a table, and the steps that they share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.declined import Declined
from games.live.announce import announce_change
from games.models import Member, Seat, Table

NOT_SEATED = _("You are not seated at this table.")


@contextmanager
def changing(table_id: int) -> Iterator[Table]:
    """One transaction with the table locked. It saves the table, and tells every room after the commit."""
    with transaction.atomic():
        table = Table.objects.select_for_update().get(pk=table_id)
        yield table
        table.version += 1
        table.save()
        transaction.on_commit(lambda: announce_change(table.pk, table.version), robust=True)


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


def enrol(table: Table, player_id: int, *, invited: bool) -> Member:
    """At a majlis that has been public this evening, only its permanent link makes a lasting member."""
    member, _new = Member.objects.get_or_create(
        group_id=table.group_id, player_id=player_id, defaults={"visiting": True}
    )
    member.visiting &= table.was_public and not invited
    return member
