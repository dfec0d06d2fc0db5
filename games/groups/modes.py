from collections.abc import Iterator, Mapping
from datetime import timedelta
from typing import Any, NamedTuple, cast

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from engine.rules import Team
from games.core import pace
from games.core.modes import Mode, Timer, register_mode
from games.core.presence import Presence
from games.core.state import Person, TableInfo, TableState
from games.models import Match, Table
from games.screen.scene import person_at
from games.tables.votes import next_match

from . import line, permanent_link
from .evenings import evening_is_over
from .membership import enrol, has_member_present, is_member
from .models import GROUP_MODE, Group, GroupMatch

WAITER_ABSENCE = 3 * 60  # seconds, after which someone in line who is away loses their place
BETWEEN_MATCHES = 15  # from the end of a match until those in line are seated


class InLine(NamedTuple):
    player: int
    name: str
    since: float


class Evening(NamedTuple):
    winners_stay: bool
    line: tuple[InLine, ...]
    host_is_member: bool  # read only for the waiting room


class LineView(NamedTuple):
    """The line, as one viewer sees it."""

    table_slug: str
    winners_stay: bool
    host_is_member: bool
    names: tuple[str, ...]
    place: int  # the viewer's, or 0
    changes: tuple[tuple[str, Person], ...]  # who is about to sit, and in whose place


def evening_of(table: TableInfo) -> Evening:
    return cast(Evening, table.details)


@register_mode
class GroupMode(Mode):
    """A majlis: matches follow one another, and a line waits for the seats."""

    name = GROUP_MODE
    kept_for = timedelta(hours=6)
    actions = {"leave-line": line.leave_line}

    def timers(self, state: TableState, presence: Presence) -> Iterator[Timer]:
        waiting = evening_of(state.table).line
        for one in waiting:
            if (away := presence.away_since(one.player)) is not None:
                at = max(away, one.since) + WAITER_ABSENCE
                yield Timer(at, line.leave_line, (one.player,), gives_up_on_someone=True)
        if waiting and state.progress and state.progress.winner is not None:
            yield Timer(
                pace.turn_starts_at(state, presence) + BETWEEN_MATCHES, next_match, (state.progress.match_id,)
            )

    def match_began(self, table: Table, match: Match) -> None:
        """Visitors who play with its members at a private evening join the majlis."""
        if has_member_present(table):
            GroupMatch.objects.create(match=match, group_id=table.at_group.group_id)
            if not table.was_public:
                table.at_group.group.members.filter(player__seats__table=table).update(is_visitor=False)

    def between_matches(self, table: Table) -> None:
        line.seat_the_line(table)

    def seated(self, table: Table, player_id: int, giver_id: int | None) -> None:
        member = enrol(table, player_id, invited=is_member(table, giver_id))
        member.waiting_since = None
        member.save()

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
        waiting = line.line_at(table).values_list("player", "player__name", "waiting_since")
        return Evening(
            Group.objects.values_list("winners_stay", flat=True).get(tables=table.pk),
            tuple(InLine(player, name, since.timestamp()) for player, name, since in waiting if since),
            host_is_member=not table.match_id and is_member(table, table.host_id),
        )

    def panel_extra(self, table: TableInfo, winner: Team | None, player_id: int | None) -> LineView:
        (winners_stay, waiting, host_is_member), seats = evening_of(table), table.seats
        order = line.making_way(seats, winner if winners_stay else None)
        return LineView(
            table.slug,
            winners_stay,
            host_is_member,
            names=tuple(one.name for one in waiting),
            place=next((place for place, one in enumerate(waiting, 1) if one.player == player_id), 0),
            changes=tuple((one.name, person_at(seats, n)) for one, n in zip(waiting, order, strict=False)),
        )

    def why_unseated(self, state: TableState, player_id: int | None) -> Promise:
        if any(one.player == player_id for one in evening_of(state.table).line):
            return _("It is someone else's turn to sit. You have a place in the line.")
        return super().why_unseated(state, player_id)

    def admits_by_code(self, table: Table, player_id: int | None) -> bool:
        """Between evenings there is nobody to ask, and no match to see unless one was left unfinished."""
        is_running = table.match and not table.match.finished_at
        return is_member(table, player_id) or (not is_running and evening_is_over(table, None))

    def table_view(self, request: HttpRequest, table: Table) -> HttpResponse:
        return permanent_link.table_or_new_evening(request, table)

    def sit_view(self, request: HttpRequest, table: Table) -> HttpResponse:
        return permanent_link.sit_at(request, table)
