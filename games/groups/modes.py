from collections.abc import Iterator, Mapping
from datetime import timedelta
from typing import Any, NamedTuple, cast

from django import forms
from django.http import HttpRequest, HttpResponse

from engine.rules import Team
from games.core.modes import Mode, Timer, register_mode
from games.core.presence import Presence
from games.core.state import Person, TableInfo, TableState, Waiter
from games.models import Match, Table
from games.screen.scene import person_at

from . import line, permanent_link
from .evenings import evening_is_over
from .membership import choose_host, enrol, has_member_present, is_member, moved_device
from .models import GROUP_MODE, Group, GroupMatch
from .timers import line_timers


class Evening(NamedTuple):
    winners_stay: bool
    host_is_member: bool  # read only for the waiting room


class LineView(NamedTuple):
    """The line, as one viewer sees it."""

    table_slug: str
    winners_stay: bool
    host_is_member: bool
    people: tuple[tuple[Person, bool], ...]  # and whether each is away
    place: int  # the viewer's, or 0
    changes: tuple[tuple[Person, Person], ...]  # who is about to sit, and in whose place
    is_next: bool  # the viewer is about to sit
    makes_way: bool


def evening_of(table: TableInfo) -> Evening:
    return cast(Evening, table.details)


@register_mode
class GroupMode(Mode):
    """A majlis: matches follow one another, and a line waits for the seats."""

    name = GROUP_MODE
    kept_for = timedelta(hours=6)
    actions = {"leave-line": line.leave_line}

    def timers(self, state: TableState, presence: Presence, now: float) -> Iterator[Timer]:
        return line_timers(state, presence, now)

    def match_began(self, table: Table, match: Match) -> None:
        """Visitors who play with its members at a private evening join the majlis."""
        if has_member_present(table):
            GroupMatch.objects.create(match=match, group_id=table.at_group.group_id)
            if not table.was_public:
                table.at_group.group.members.filter(player__seats__table=table, is_removed=False).update(
                    is_visitor=False
                )

    def between_matches(self, table: Table, away: frozenset[int]) -> None:
        line.seat_the_line(table, away)

    def seated(self, table: Table, player_id: int, giver_id: int | None) -> None:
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
            group.save()

    def load(self, table: Table) -> Evening:
        return Evening(
            Group.objects.values_list("winners_stay", flat=True).get(tables=table.pk),
            host_is_member=not table.match_id and is_member(table, table.host_id),
        )

    def line(self, table: Table) -> list[Waiter]:
        waiting = line.line_at(table).values_list("player", "player__name", "player__avatar", "waiting_since")
        return [Waiter(pk, name, avatar, since.timestamp()) for pk, name, avatar, since in waiting if since]

    def panel_extra(
        self, table: TableInfo, winner: Team | None, player_id: int | None, away: frozenset[int]
    ) -> LineView:
        (winners_stay, host_is_member), seats = evening_of(table), table.seats
        people = {one.player: Person(0, one.name, one.avatar, one.mark) for one in table.line}
        order = [] if winner is None else line.making_way(seats, winner if winners_stay else None, away)
        sitting = dict(zip((player for player in people if player not in away), order, strict=False))
        return LineView(
            table.slug,
            winners_stay,
            host_is_member,
            people=tuple((person, player in away) for player, person in people.items()),
            place=next((place for place, player in enumerate(people, 1) if player == player_id), 0),
            changes=tuple((people[player], person_at(seats, n)) for player, n in sitting.items()),
            is_next=player_id in sitting,
            makes_way=table.seat_of(player_id) in sitting.values(),
        )

    def admits_by_code(self, table: Table, player_id: int | None) -> bool:
        """Between evenings there is nobody to ask, and no match to see unless one was left unfinished."""
        is_running = table.match and not table.match.finished_at
        return is_member(table, player_id) or (not is_running and evening_is_over(table, None))

    def table_view(self, request: HttpRequest, table: Table) -> HttpResponse:
        return permanent_link.table_or_new_evening(request, table)

    def sit_view(self, request: HttpRequest, table: Table) -> HttpResponse:
        return permanent_link.sit_at(request, table)
