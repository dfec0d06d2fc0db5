from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple, cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from engine.bots import Level
from engine.rules import Seat, Team
from games.core import pace
from games.core.declined import Declined
from games.core.modes import Mode, Timer, register_mode
from games.core.presence import Presence
from games.core.state import TableInfo, TableState
from games.models import Table
from games.tables.seating import cover

from .jobs import advance_soon
from .models import AT_A_TABLE, CUP_MODE, Entrant, State, Tie
from .running import check_in

IDLE = 120  # seconds for which one player can hold up a table that has no clock


class AtTable(NamedTuple):
    cup: str  # its slug
    state: str
    is_held: bool
    checked_in: tuple[Seat, ...]
    best_of: int
    goes_on: bool


@register_mode
class CupMode(Mode):
    """A tie's table. It has no host: the cup seats it and starts it."""

    name = CUP_MODE
    allows_newcomers = has_rematch = False
    kept_for = timedelta(minutes=30)  # longer than the longest pause

    def timers(self, state: TableState, presence: Presence, now: float) -> Iterator[Timer]:
        table, tie = state.table, cast(AtTable | None, state.table.details)
        here = {seat for seat, one in enumerate(table.seats) if one.player and presence.is_here(one.player)}
        if tie and tie.state == State.CALLED and (new := here.difference(tie.checked_in)):
            yield Timer(0, check_in, tuple(new))
        if state.has_hand_in_play and not (table.paused_at or (table.clock and table.among_people)):
            occupant = table.seats[state.hand.turn or 0]
            if occupant.in_person and presence.has_any(table.players):
                at = pace.turn_starts_at(state, presence) + IDLE
                yield Timer(at, cover, (occupant.player, True), gives_up_on_someone=True)

    def bot_level(self, state: TableState, seat: Seat) -> Level:
        """Staying away must not pay."""
        return Level.NORMAL

    def allows_hints(self, state: TableState) -> bool:
        return False

    def between_matches(self, table: Table, away: frozenset[int]) -> None:
        raise Declined(_("A cup's match starts by itself."))

    def keeps_out(self, table: Table, player_id: int) -> bool:
        return True

    def sit_view(self, request: HttpRequest, table: Table) -> HttpResponse:
        return redirect(table)

    def seated(self, table: Table, player_id: int, giver_id: int | None) -> None:
        """The entry moves to the other device with the seat."""
        if not Tie.objects.filter(table=table, state__in=AT_A_TABLE).exists():
            raise Declined(_("The table has moved on, so that no longer applies."))
        entrants = Entrant.objects.filter(cup__ties__table=table)
        is_busy = Tie.objects.filter(table__seats__player=player_id, state__in=AT_A_TABLE).exclude(
            table=table
        )
        if entrants.filter(player=player_id).exists() or is_busy.exists():
            raise Declined(_("You already have a place in a cup."))
        entrants.filter(player=giver_id or 0).update(player=player_id)

    def left(self, table: Table, player_id: int) -> None:
        for tie in Tie.objects.filter(table=table, state__in=AT_A_TABLE):
            Entrant.objects.filter(pair__in=tie.sides, player=player_id).delete()
            advance_soon(tie.cup_id)

    def is_resumable(self, table: Table) -> bool:
        """The home page leads back to the cup instead."""
        return False

    def load(self, table: Table) -> AtTable | None:
        if (tie := Tie.objects.select_related("cup").filter(table=table).first()) is None:
            return None
        cup, goes_on = tie.cup, not tie.is_decided and tie.best_of > 1
        return AtTable(cup.slug, tie.state, bool(cup.held_at), tuple(tie.checked_in), tie.best_of, goes_on)

    def panel_extra(
        self, table: TableInfo, winner: Team | None, player_id: int | None, away: frozenset[int]
    ) -> AtTable | None:
        return cast(AtTable | None, table.details)
