"""The line for a group's seats, and who makes way for it when a match ends."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.rules import Team, team_of
from games.declined import Declined
from games.live.state import Sitter, sitter_in
from games.models import Member, Table
from games.tables.changing import changing, enrol, give_seat

LONGEST_LINE = 40


def line_at(table: Table) -> QuerySet[Member]:
    """Without anyone seated, as a guest who waits here is after signing in to a seated account."""
    waiting = Member.objects.filter(group=table.group_id, waiting_since__isnull=False)
    return waiting.exclude(player__seats__table=table).order_by("waiting_since", "pk")


def wait_in_line(table_id: int, player_id: int, *, invited: bool = False) -> None:
    with changing(table_id) as table:
        if (
            table.group_id is None
            or player_id in table.barred
            or table.seats.filter(player=player_id).exists()
        ):
            raise Declined(_("You cannot wait for a seat at this table."))
        if line_at(table).count() >= LONGEST_LINE:
            raise Declined(_("The line is full."))
        member = enrol(table, player_id, invited=invited)
        member.waiting_since = member.waiting_since or timezone.now()
        member.save()


def leave_line(table_id: int, player_id: int | None) -> None:
    with changing(table_id) as table:
        line_at(table).filter(player=player_id).update(waiting_since=None)


def seat_the_line(table: Table) -> None:
    """Between matches. Whoever makes way goes to the back of the line, unless they are not here."""
    if table.group is None or table.match is None:
        return
    seats = list(table.seats.all())
    staying = table.match.winner if table.group.winners_stay else None
    order = making_way([sitter_in(seat) for seat in seats], staying)
    for number, member in zip(order, list(line_at(table)), strict=False):
        seat = seats[number]
        if seat.player_id:
            waiting_since = timezone.now() if not seat.covered else None
            Member.objects.update_or_create(
                group=table.group, player_id=seat.player_id, defaults={"waiting_since": waiting_since}
            )
        if table.host_id in (seat.player_id, None):
            table.host_id = member.player_id
        give_seat(seat, member.player_id)
        member.waiting_since = None
        member.save()


def making_way(sitters: Sequence[Sitter], staying: Team | None) -> list[int]:
    """The seats that can be given up: bots' first, then of those who are away, then the longest held."""
    seats = [n for n, sitter in enumerate(sitters) if not (sitter.in_person and team_of(n) == staying)]
    return sorted(
        seats, key=lambda n: (sitters[n].player is not None, sitters[n].in_person, sitters[n].taken_at)
    )
