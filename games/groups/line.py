"""The one line for the seats at all of a group's tables."""

from datetime import UTC, datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.core.attendance import live_since
from games.core.declined import Declined
from games.core.state import Waiter, seat_info
from games.models import Seat, Table
from games.tables import seating
from games.tables.locking import NOT_SEATED, give_seat, locked_table
from games.tables.seating import why_kept_out

from .membership import choose_host, enrol
from .models import Group, GroupTable, Member
from .turns import allot, making_way

LONGEST_LINE = 40


def line_at(table: Table) -> QuerySet[Member]:
    """The group's one line, without anyone who has a seat. A visitor waits only where they came in."""
    own = GroupTable.objects.filter(table=table).values("group")
    seats = Seat.objects.filter(table__at_group__group__in=own)
    is_placed = Q(player=OuterRef("player")) | (Q(newcomer=OuterRef("player")) & ~Q(table=table))
    is_welcome = Q(is_visitor=False) | Q(waiting_at=table) | Q(waiting_at=None)
    waiting = Member.objects.filter(is_welcome, group__in=own, waiting_since__isnull=False)
    return waiting.filter(~Exists(seats.filter(is_placed))).order_by("waiting_since", "pk")


def waiters_at(table: Table) -> list[Waiter]:
    rows = line_at(table).values_list("player", "player__name", "player__avatar", "waiting_since", "wants")
    return [
        Waiter(pk, name, avatar, since.timestamp(), wants=wants)
        for pk, name, avatar, since, wants in rows
        if since
    ]


def lock_line(table: Table) -> Group:
    """After the table's own lock. Otherwise two tables could seat one person."""
    return Group.objects.select_for_update(no_key=True).get(pk=table.at_group.group_id)


def tables_of(player: Player) -> list[int]:
    """Those that show this player, as a member or in line, and that someone is at."""
    tables = GroupTable.objects.filter(group__members__player=player)
    is_shown = Q(table__active_at__gt=live_since()) | Q(
        group__in=player.memberships.exclude(waiting_since=None).values("group")
    )
    return sorted(tables.filter(is_shown).values_list("table", flat=True))


def wait_in_line(table_id: int, player_id: int, *, invited: bool = False) -> None:
    with locked_table(table_id) as table:
        seats = Seat.objects.filter(table__at_group__group=lock_line(table))
        if why_kept_out(table, player_id) or seats.filter(player=player_id).exists():
            raise Declined(_("You cannot wait for a seat at this table."))
        if line_at(table).count() >= LONGEST_LINE:
            raise Declined(_("The line is full."))
        member = enrol(table, player_id, invited=invited)
        if member.waiting_since is None:
            member.waiting_since, member.wants = timezone.now(), None
        member.waiting_at = table
        member.save()
        choose_host(table)


def leave_line(table_id: int, player_id: int | None, argument: str = "") -> None:
    with locked_table(table_id) as table:
        if not line_at(table).filter(player=player_id).update(waiting_since=None):
            raise Declined(NOT_SEATED)
        choose_host(table)
        is_awaited = table.seats.filter(newcomer=player_id).exists()
    if is_awaited and player_id:
        seating.lose_next_seat(table_id, player_id)


def choose_partner(table_id: int, player_id: int | None, argument: str) -> None:
    """Names someone else in line, or nobody. They are a pair once each has named the other."""
    with locked_table(table_id) as table:
        others = {str(one.player): one.player for one in waiters_at(table) if one.player != player_id}
        if not line_at(table).filter(player=player_id).update(wants=others.get(argument)):
            raise Declined(NOT_SEATED)


def serve(table_id: int, seats: dict[int, int]) -> None:
    """Gives free seats to people in line."""
    with locked_table(table_id) as table:
        lock_line(table)
        _drop_unwelcome(table)
    for number, player_id in seats.items():
        with transaction.atomic():
            lock_line(table := Table.objects.select_for_update().get(pk=table_id))
            if line_at(table).filter(player=player_id).exists():
                seating.sit(table_id, player_id, number, from_line=True)


def replace_absent(table_id: int, away: frozenset[int]) -> None:
    """In a waiting room."""
    with locked_table(table_id) as table:
        if table.match is None:
            seat_the_line(table, away)


def seat_the_line(table: Table, away: frozenset[int]) -> None:
    """Between matches. Whoever makes way goes to the back of the line, and whoever is away to its front."""
    group = lock_line(table)
    _drop_unwelcome(table)
    line = waiters_at(table)
    if not (present := [one for one in line if one.player not in away]):
        return
    seats, now = list(table.seats.all()), timezone.now()
    winner = table.match.winner if table.match else None
    occupants, staying = [seat_info(seat) for seat in seats], winner if group.winners_stay else None
    was_due = making_way([one._replace(covered=False) for one in occupants], staying, ())[: len(present)]
    order = making_way(occupants, staying, away)
    absent = [n for n in order if not occupants[n].in_person or occupants[n].player in away]
    front = datetime.fromtimestamp(line[0].since - 1, UTC)
    for number, player_id in allot(present, absent if winner is None else order).items():
        seat = seats[number]
        if seat.player_id:
            has_had_a_turn = winner is not None and (number in was_due or number not in absent)
            waiting = {"waiting_since": now if has_had_a_turn else front, "waiting_at": table, "wants": None}
            Member.objects.update_or_create(group=group, player_id=seat.player_id, defaults=waiting)
        give_seat(seat, player_id)
    group.members.filter(player__seats__table=table).update(waiting_since=None)
    choose_host(table)


def _drop_unwelcome(table: Table) -> None:
    unwelcome = [member.pk for member in line_at(table) if why_kept_out(table, member.player_id)]
    Member.objects.filter(pk__in=unwelcome).update(waiting_since=None)
