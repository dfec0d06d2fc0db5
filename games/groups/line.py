"""The line for a group's seats, and who makes way for it when a match ends."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.rules import team_of
from games.declined import Declined
from games.models import Member, Seat, Table
from games.tables.changing import changing, give_seat

LONGEST_LINE = 40


def line_at(table: Table) -> QuerySet[Member]:
    """Without anyone seated, as a guest who waits here is after signing in to a seated account."""
    waiting = Member.objects.filter(group=table.group_id, waiting_since__isnull=False)
    return waiting.exclude(player__seats__table=table).order_by("waiting_since", "pk")


def wait_in_line(table_id: int, player_id: int) -> None:
    with changing(table_id) as table:
        if (
            table.group_id is None
            or player_id in table.barred
            or table.seats.filter(player=player_id).exists()
        ):
            raise Declined(_("You cannot wait for a seat at this table."))
        if line_at(table).count() >= LONGEST_LINE:
            raise Declined(_("The line is full."))
        member, _new = Member.objects.get_or_create(group_id=table.group_id, player_id=player_id)
        member.waiting_since = member.waiting_since or timezone.now()
        member.save()


def leave_line(table_id: int, player_id: int | None) -> None:
    with changing(table_id) as table:
        line_at(table).filter(player=player_id).update(waiting_since=None)


def seat_the_line(table: Table) -> None:
    """Between matches. Whoever makes way goes to the back of the line, unless they are not here."""
    if table.group is None or table.match is None:
        return
    seats = sorted(table.seats.all(), key=_claim)
    if table.group.winners_stay:
        seats = [
            seat for seat in seats if not (_in_person(seat) and team_of(seat.number) == table.match.winner)
        ]
    for seat, member in zip(seats, list(line_at(table)), strict=False):
        if seat.player_id:
            waiting_since = timezone.now() if _in_person(seat) else None
            Member.objects.update_or_create(
                group=table.group, player_id=seat.player_id, defaults={"waiting_since": waiting_since}
            )
        if table.host_id in (seat.player_id, None):
            table.host_id = member.player_id
        give_seat(seat, member.player_id)
        member.waiting_since = None
        member.save()


def _in_person(seat: Seat) -> bool:
    return seat.player_id is not None and not seat.covered


def _claim(seat: Seat) -> tuple[bool, bool, float]:
    """Bots make way first, then people who are away, then whoever has sat longest."""
    return seat.player_id is not None, _in_person(seat), seat.taken_at.timestamp()
