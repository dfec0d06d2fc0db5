"""The line for a group's seats, and who makes way for it when a match ends."""

from collections.abc import Container, Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from engine.rules import SEATS, Team, team_of
from games.core.declined import Declined
from games.core.state import SeatInfo, seat_info
from games.models import Table
from games.tables import seating
from games.tables.locking import NOT_SEATED, give_seat, locked_table
from games.tables.seating import why_kept_out

from .membership import choose_host, enrol
from .models import GroupTable, Member

LONGEST_LINE = 40


def line_at(table: Table) -> QuerySet[Member]:
    """Without anyone seated, as a guest who waits here is once a seated account has claimed them."""
    waiting = Member.objects.filter(group__tables=table.pk, waiting_since__isnull=False)
    return waiting.exclude(player__seats__table=table).order_by("waiting_since", "pk")


def tables_waited_at(player: Player) -> list[int]:
    waiting = player.memberships.exclude(waiting_since=None).values("group")
    return list(GroupTable.objects.filter(group__in=waiting).values_list("table", flat=True))


def wait_in_line(table_id: int, player_id: int, *, invited: bool = False) -> None:
    with locked_table(table_id) as table:
        if why_kept_out(table, player_id) or table.seats.filter(player=player_id).exists():
            raise Declined(_("You cannot wait for a seat at this table."))
        if line_at(table).count() >= LONGEST_LINE:
            raise Declined(_("The line is full."))
        member = enrol(table, player_id, invited=invited)
        member.waiting_since = member.waiting_since or timezone.now()
        member.save()
        choose_host(table)


def leave_line(table_id: int, player_id: int | None) -> None:
    with locked_table(table_id) as table:
        if not line_at(table).filter(player=player_id).update(waiting_since=None):
            raise Declined(NOT_SEATED)
        choose_host(table)
        is_awaited = table.seats.filter(newcomer=player_id).exists()
    if is_awaited and player_id:
        seating.lose_next_seat(table_id, player_id)


def serve(table_id: int, player_id: int, number: int) -> None:
    """Gives a free seat to someone in line."""
    with locked_table(table_id) as table:
        _drop_unwelcome(table)
        is_waiting = line_at(table).filter(player=player_id).exists()
    if is_waiting:
        seating.sit(table_id, player_id, number, from_line=True)


def replace_absent(table_id: int, away: frozenset[int]) -> None:
    """In a waiting room."""
    with locked_table(table_id) as table:
        if table.match is None:
            seat_the_line(table, away)


def seat_the_line(table: Table, away: frozenset[int]) -> None:
    """Between matches. Whoever makes way goes to the back of the line, and whoever is away to its front."""
    _drop_unwelcome(table)
    line = list(line_at(table))
    if not (present := [member for member in line if member.player_id not in away]):
        return
    group, seats, now = table.at_group.group, list(table.seats.all()), timezone.now()
    winner = table.match.winner if table.match else None
    occupants, staying = [seat_info(seat) for seat in seats], winner if group.winners_stay else None
    was_due = making_way([one._replace(covered=False) for one in occupants], staying, ())[: len(present)]
    order = making_way(occupants, staying, away)
    absent = [n for n in order if not occupants[n].in_person or occupants[n].player in away]
    taken = dict(zip(absent if winner is None else order, present, strict=False))
    front = (line[0].waiting_since or now) - timedelta(seconds=1)
    for number, member in taken.items():
        seat = seats[number]
        if seat.player_id:
            has_had_a_turn = winner is not None and (number in was_due or number not in absent)
            waiting = {"waiting_since": now if has_had_a_turn else front}
            Member.objects.update_or_create(group=group, player_id=seat.player_id, defaults=waiting)
        give_seat(seat, member.player_id)
    group.members.filter(player__seats__table=table).update(waiting_since=None)
    choose_host(table)


def _drop_unwelcome(table: Table) -> None:
    unwelcome = [member.pk for member in line_at(table) if why_kept_out(table, member.player_id)]
    Member.objects.filter(pk__in=unwelcome).update(waiting_since=None)


def making_way(occupants: Sequence[SeatInfo], staying: Team | None, away: Container[int | None]) -> list[int]:
    """The seats that can be given up: bots' first, then absent people's, then the longest held."""
    here = [one.in_person and one.player not in away for one in occupants]
    seats = [n for n in SEATS if not (here[n] and team_of(n) == staying)]
    return sorted(seats, key=lambda n: (occupants[n].player is not None, here[n], occupants[n].taken_at))
