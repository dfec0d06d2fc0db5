"""A guest whom an account claims becomes one player with the account's."""

from django.db import transaction
from django.db.models import Q

from accounts.models import Ignore, Player
from games import stats
from games.leases import lock
from games.models import Move, Participant, Seat, Table, Ticket
from games.tables import seating
from games.tables.changing import changing

from .signals import merging


@transaction.atomic
def merge(guest: Player, player: Player, **signal: object) -> None:
    for table_id in _tables_that_know(guest.pk):
        _merge_at_table(table_id, guest.pk, player.pk)
    lock("stats")  # after the tables, and before the rows that counting reads
    _merge_history(guest, player)
    _merge_memberships(guest, player)
    if Ticket.objects.filter(player=guest).exists():  # this browser is the one that is waiting now
        Ticket.objects.filter(player=player).delete()
        Ticket.objects.filter(player=guest).update(player=player)
    Ignore.carry(guest.pk, player.pk)
    guest.messages.update(player=player)
    merging.send(None, guest=guest, player=player)
    guest.delete()
    stats.recount_players([player.pk])


def forget_at_tables(player_id: int) -> None:
    for table_id in _tables_that_know(player_id):
        with changing(table_id) as table:
            table.barred = [one for one in table.barred if one != player_id]
            for seat in table.seats.all():
                seat.past_players = [one for one in seat.past_players if one != player_id]
                seat.save()


def _tables_that_know(guest_id: int) -> list[int]:
    """Locked, and in one order, so that none closes meanwhile and two merges cannot wait on each other."""
    # SQLite cannot search a JSON list, so its text narrows the rows down and Python decides.
    seats = Seat.objects.filter(Q(player=guest_id) | Q(past_players__icontains=guest_id))
    tables = Table.objects.filter(Q(host=guest_id) | Q(barred__icontains=guest_id))
    ids = {seat.table_id for seat in seats if guest_id in (seat.player_id, *seat.past_players)}
    ids |= {table.pk for table in tables if guest_id in (table.host_id, *table.barred)}
    return list(
        Table.objects.select_for_update().filter(pk__in=ids).order_by("pk").values_list("pk", flat=True)
    )


def _merge_at_table(table_id: int, guest_id: int, player_id: int) -> None:
    def merged(ids: list[int]) -> list[int]:
        return [player_id if one == guest_id else one for one in ids]

    was_host = Table.objects.filter(pk=table_id, host=guest_id).exists()
    if _would_hold_two_seats(table_id, guest_id, player_id):
        seating.leave(table_id, guest_id)
    with changing(table_id) as table:
        for seat in table.seats.all():
            seat.player_id = player_id if seat.player_id == guest_id else seat.player_id
            seat.past_players = merged(seat.past_players)
            seat.save()
        table.barred = merged(table.barred)
        if table.host_id == guest_id or (was_host and table.seats.filter(player=player_id).exists()):
            table.host_id = player_id


def _would_hold_two_seats(table_id: int, guest_id: int, player_id: int) -> bool:
    """A seat held earlier in a match still running counts too, since its cards have been seen."""
    seats = Seat.objects.filter(table=table_id)
    running = Table.objects.filter(pk=table_id, match__isnull=False, match__finished_at=None).exists()
    return seats.filter(player=guest_id).exists() and any(
        seat.player_id == player_id or (running and player_id in seat.past_players)
        for seat in seats.exclude(player=guest_id)
    )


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


def _merge_memberships(guest: Player, player: Player) -> None:
    for member in guest.memberships.all():
        own, _ = player.memberships.get_or_create(group_id=member.group_id, defaults={"visiting": True})
        own.visiting &= member.visiting
        own.waiting_since = own.waiting_since or member.waiting_since
        own.save()
