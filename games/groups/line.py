"""The line for a group's seats, and who makes way for it when a match ends."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.rules import Team, team_of
from games.core.declined import Declined
from games.core.state import SeatInfo, seat_info
from games.models import Table
from games.tables.locking import NOT_SEATED, give_seat, locked_table
from games.tables.seating import why_kept_out

from .membership import choose_host, enrol
from .models import Member

LONGEST_LINE = 40


def line_at(table: Table) -> QuerySet[Member]:
    """Without anyone seated, as a guest who waits here is once a seated account has claimed them."""
    waiting = Member.objects.filter(group__tables=table.pk, waiting_since__isnull=False)
    return waiting.exclude(player__seats__table=table).order_by("waiting_since", "pk")


def wait_in_line(table_id: int, player_id: int, *, invited: bool = False) -> None:
    with locked_table(table_id) as table:
        if why_kept_out(table, player_id) or table.seats.filter(player=player_id).exists():
            raise Declined(_("You cannot wait for a seat at this table."))
        if line_at(table).count() >= LONGEST_LINE:
            raise Declined(_("The line is full."))
        member = enrol(table, player_id, invited=invited)
        member.waiting_since = member.waiting_since or timezone.now()
        member.save()


def leave_line(table_id: int, player_id: int | None) -> None:
    with locked_table(table_id) as table:
        if not line_at(table).filter(player=player_id).update(waiting_since=None):
            raise Declined(NOT_SEATED)


def seat_the_line(table: Table) -> None:
    """Between matches. Whoever makes way goes to the back of the line, unless they are not here."""
    assert table.match
    group = table.at_group.group
    seats = list(table.seats.all())
    staying = table.match.winner if group.winners_stay else None
    order = making_way([seat_info(seat) for seat in seats], staying)
    unwelcome = [member.pk for member in line_at(table) if why_kept_out(table, member.player_id)]
    Member.objects.filter(pk__in=unwelcome).update(waiting_since=None)
    for number, member in zip(order, list(line_at(table)), strict=False):
        seat = seats[number]
        if seat.player_id:
            waiting_since = timezone.now() if not seat.covered else None
            Member.objects.update_or_create(
                group=group, player_id=seat.player_id, defaults={"waiting_since": waiting_since}
            )
        give_seat(seat, member.player_id)
        member.waiting_since = None
        member.save()
    choose_host(table)


def making_way(occupants: Sequence[SeatInfo], staying: Team | None) -> list[int]:
    """The seats that can be given up: bots' first, then absent people's, then the longest held."""
    seats = [n for n, occupant in enumerate(occupants) if not (occupant.in_person and team_of(n) == staying)]
    return sorted(
        seats,
        key=lambda n: (occupants[n].player is not None, occupants[n].in_person, occupants[n].taken_at),
    )
