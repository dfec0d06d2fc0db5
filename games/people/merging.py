"""A guest whom an account claims becomes one player with the account's."""

from django.db import transaction
from django.db.models import Q

from accounts.models import Player
from games.core.locks import RESULTS, lock
from games.core.player_data import player_data
from games.models import Move, Participant, Seat, Table
from games.tables import seating
from games.tables.locking import locked_table


@transaction.atomic
def merge(guest: Player, player: Player, **signal: object) -> None:
    for name in (name for each in player_data for name in each.locks):
        lock(name)
    for table_id in _tables_that_know(guest):
        _merge_at_table(table_id, guest, player)
    lock(RESULTS)  # after the tables, and before the rows that counting reads
    _merge_history(guest, player)
    for each in player_data:
        each.merge(guest, player)
    guest.delete()


def _tables_that_know(guest: Player) -> list[int]:
    """Locked, and in one order, so that none closes meanwhile and two merges cannot wait on each other."""
    ids = {
        *guest.seats.values_list("table", flat=True),
        *guest.next_seats.values_list("table", flat=True),
        *guest.past_seats.values_list("table", flat=True),
        *guest.barred_from.values_list("pk", flat=True),
        *Table.objects.filter(host=guest).values_list("pk", flat=True),
    }
    return list(
        Table.objects.select_for_update().filter(pk__in=ids).order_by("pk").values_list("pk", flat=True)
    )


def _merge_at_table(table_id: int, guest: Player, player: Player) -> None:
    was_host = Table.objects.filter(pk=table_id, host=guest).exists()
    if _would_hold_two_seats(table_id, guest, player):
        seating.leave(table_id, guest.pk)
    with locked_table(table_id) as table:
        guest.seats.filter(table=table).update(player=player)
        player.past_seats.add(*guest.past_seats.filter(table=table))
        has_a_seat = Q(player=player) | Q(past_players=player) | Q(newcomer=player)
        if table.seats.filter(has_a_seat).exists():
            table.seats.filter(newcomer=guest).update(newcomer=None)
        if table.seats.filter(Q(player=player) | Q(past_players=player)).exists():
            table.seats.filter(newcomer=player).update(newcomer=None)
        table.seats.filter(newcomer=guest).update(newcomer=player)
        player.barred_from.add(*guest.barred_from.filter(pk=table_id))
        if table.host_id == guest.pk or (was_host and table.seats.filter(player=player).exists()):
            table.host = player


def _would_hold_two_seats(table_id: int, guest: Player, player: Player) -> bool:
    """A seat held earlier in a match still running counts too, since its cards have been seen."""
    seats = Seat.objects.filter(table=table_id)
    running = Table.objects.filter(pk=table_id, match__isnull=False, match__finished_at=None).exists()
    held = Q(player=player) | Q(past_players=player) if running else Q(player=player)
    return seats.filter(player=guest).exists() and seats.exclude(player=guest).filter(held).exists()


def _merge_history(guest: Player, player: Player) -> None:
    """A match that both played stays the account's, once. The guest's other seat in it becomes nobody's."""
    twice = guest.participations.filter(match__participants__player=player).distinct()
    for part in list(twice):
        if own := player.participations.filter(match=part.match_id, seat=part.seat).first():
            _join_stints(own, part)
        else:
            Move.objects.filter(match=part.match_id, player=guest).update(player=None)
            Participant.objects.filter(pk=part.pk).update(player=None)
    guest.participations.update(player=player)
    Move.objects.filter(player=guest).update(player=player)


def _join_stints(own: Participant, guests: Participant) -> None:
    """One seat, played under both names. The guest's row stays, since stats recount a row that moves."""
    ends = (own.left_at_seq, guests.left_at_seq)
    guests.first_seq = min(own.first_seq, guests.first_seq)
    guests.left_at_seq = None if None in ends else max(end or 0 for end in ends)
    guests.save()
    own.delete()
