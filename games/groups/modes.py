from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta
from typing import Any, NamedTuple, cast

from django import forms
from django.http import HttpRequest, HttpResponse

from accounts.models import Player
from engine.rules import Team
from games.core.modes import Mode, Timer, register_mode
from games.core.presence import Presence
from games.core.state import Person, TableInfo, TableState, Waiter
from games.models import Match, Seat, Table
from games.screen.scene import person_at

from . import line, permanent_link
from .draw import Draw, begin_draw, draw_at, end_draw, seat_as_drawn
from .evenings import evening_is_over, refuse_second_seat
from .membership import choose_host, enrol, has_member_present, is_member, members_at, moved_device
from .models import GROUP_MODE, GroupMatch, GroupTable
from .timers import line_timers
from .turns import allot, making_way


class Evening(NamedTuple):
    winners_stay: bool
    host_is_member: bool  # read only for the waiting room
    number: int
    draw: Draw | None
    elsewhere: tuple[tuple[int, str], ...]  # who has a place at another table, and its slug


class InLine(NamedTuple):
    person: Person
    player: int
    is_away: bool
    partner: Person | None
    asks: bool  # for the viewer as a partner
    is_asked: bool


class LineView(NamedTuple):
    """The line, as one viewer sees it."""

    table_slug: str
    number: int  # 0 while it is the only table
    winners_stay: bool
    host_is_member: bool
    people: tuple[InLine, ...]
    place: int  # the viewer's, or 0
    changes: tuple[tuple[Person, Person], ...]  # who is about to sit, and in whose place
    is_next: bool  # the viewer is about to sit
    makes_way: bool
    own_table: str  # the slug of another, where the viewer has a place
    may_draw: bool

    @property
    def is_wanted(self) -> bool:
        return any(one.asks and not one.is_asked for one in self.people)


def evening_of(table: TableInfo) -> Evening:
    return cast(Evening, table.details)


@register_mode
class GroupMode(Mode):
    """A majlis: matches follow one another, and a line waits for the seats."""

    name = GROUP_MODE
    kept_for = timedelta(hours=6)
    actions = {"leave-line": line.leave_line, "wait-with": line.choose_partner, "draw": begin_draw}

    def timers(self, state: TableState, presence: Presence, now: float) -> Iterator[Timer]:
        if draw := evening_of(state.table).draw:
            yield Timer(draw.ends_at, end_draw)
        yield from line_timers(state, presence, now)

    def match_began(self, table: Table, match: Match) -> None:
        """Visitors who play with its members at a private evening join the majlis."""
        if has_member_present(table):
            GroupMatch.objects.create(match=match, group_id=table.at_group.group_id)
            if not table.was_public:
                table.at_group.group.members.filter(player__seats__table=table, is_removed=False).update(
                    is_visitor=False
                )

    def between_matches(self, table: Table, away: frozenset[int]) -> None:
        seat_as_drawn(table)
        line.seat_the_line(table, away)

    def seated(self, table: Table, player_id: int, giver_id: int | None) -> None:
        refuse_second_seat(table, player_id)
        if giver_id:
            moved_device(table, giver_id, player_id)
        member = enrol(table, player_id, invited=is_member(table, giver_id))
        member.waiting_since = None
        member.save()

    def left(self, table: Table, player_id: int) -> None:
        table.at_group.group.members.filter(player=player_id).update(waiting_since=None)
        choose_host(table)

    def keeps_out(self, table: Table, player_id: int) -> bool:
        return table.at_group.group.members.filter(player=player_id, is_removed=True).exists()

    def may_bar(self, table: Table, player_id: int) -> bool:
        return is_member(table, table.host_id) or not is_member(table, player_id)

    def set_up(self, table: Table, choices: Mapping[str, Any]) -> None:
        """A visitor's choices last for the evening."""
        if is_member(table, table.host_id):
            group = table.at_group.group
            group.rules, group.clock = table.rules, table.clock
            group.winners_stay = forms.BooleanField(required=False).clean(choices.get("winners_stay"))
            group.save(update_fields=["rules", "clock", "winners_stay"])

    def load(self, table: Table) -> Evening:
        row = GroupTable.objects.select_related("group").get(table=table)
        seats = Seat.objects.filter(table__at_group__group=row.group_id).exclude(table=table)
        placed = seats.values_list("player", "newcomer", "table__slug")
        return Evening(
            row.group.winners_stay,
            host_is_member=not table.match_id and is_member(table, table.host_id),
            number=row.number,
            draw=draw_at(row),
            elsewhere=tuple(
                (player or newcomer, slug) for player, newcomer, slug in placed if player or newcomer
            ),
        )

    def line(self, table: Table) -> list[Waiter]:
        return line.waiters_at(table)

    def tables_beside(self, table: Table) -> list[int]:
        others = GroupTable.objects.filter(group__tables=table.pk).exclude(table=table)
        return list(others.order_by("pk").values_list("table", flat=True))

    def members(self, table: Table) -> Iterable[Player]:
        return Player.objects.filter(pk__in=members_at(table).values("player")).order_by("pk")

    def panel_extra(
        self, table: TableInfo, winner: Team | None, player_id: int | None, away: frozenset[int]
    ) -> LineView:
        evening, seats = evening_of(table), table.seats
        people = {one.player: Person(0, one.name, one.avatar, one.mark) for one in table.line}
        wants = {one.player: one.wants for one in table.line}
        order = [] if winner is None else making_way(seats, winner if evening.winners_stay else None, away)
        sitting = allot([one for one in table.line if one.player not in away], order)

        def in_line(one: Waiter) -> InLine:
            partner = people[one.wants] if one.wants and wants.get(one.wants) == one.player else None
            asks, is_asked = one.wants == (player_id or 0), wants.get(player_id or 0) == one.player
            return InLine(
                people[one.player],
                one.player,
                one.player in away and not table.beside,
                partner,
                asks,
                is_asked,
            )

        return LineView(
            table.slug,
            evening.number if table.beside else 0,
            evening.winners_stay,
            evening.host_is_member,
            people=tuple(map(in_line, table.line)),
            place=next((place for place, player in enumerate(people, 1) if player == player_id), 0),
            changes=tuple((people[player], person_at(seats, n)) for n, player in sitting.items()),
            is_next=player_id in sitting.values(),
            makes_way=table.seat_of(player_id) in sitting,
            own_table=dict(evening.elsewhere).get(player_id or 0, ""),
            may_draw=len(table.players) > 2 and evening.draw is None,
        )

    def admits_by_code(self, table: Table, player_id: int | None) -> bool:
        """Between evenings there is nobody to ask, and no match to see unless one was left unfinished."""
        is_running = table.match and not table.match.finished_at
        return is_member(table, player_id) or (not is_running and evening_is_over(table, None))

    def table_view(self, request: HttpRequest, table: Table) -> HttpResponse:
        return permanent_link.table_or_new_evening(request, table)

    def sit_view(self, request: HttpRequest, table: Table) -> HttpResponse:
        return permanent_link.sit_at(request, table)
