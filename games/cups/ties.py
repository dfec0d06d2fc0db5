"""One tie, from its call to its result. All of it runs with the cup locked."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.rules import Seat, Team, team_of
from games.core import online
from games.core.modes import modes
from games.core.stored import load_rules
from games.core.uptime import up_since
from games.models import Match, Table
from games.push.jobs import notify
from games.push.kinds import Kind, register_kind
from games.scorekeeper.writing import lines_of, new_sheet
from games.tables.locking import give_seat, locked_table
from games.tables.matches import abandon, begin_match, close_table
from games.tables.opening import open_table
from games.tables.rematches import wait_again

from .models import CUP_MODE, Cup, Entrant, Pair, State, Tie

TO_CHECK_IN = timedelta(minutes=5)
AFTER_A_RESTART = timedelta(minutes=2)
BETWEEN_MATCHES = timedelta(seconds=15)
STARTED_AT = timezone.now()  # this process; a quick restart does not show in the uptime
CALLED = register_kind(
    Kind("cup", _("My table in a cup is ready"), _("Your table in the cup is ready."), TO_CHECK_IN.seconds)
)


def players_in(tie: Tie) -> dict[Seat, int]:
    return {tie.seat_of(one): one.player_id for one in Entrant.objects.filter(pair__in=tie.sides)}


def walkover_at(tie: Tie, up: datetime) -> datetime:
    assert tie.deadline
    return max(tie.deadline, up + TO_CHECK_IN, STARTED_AT + AFTER_A_RESTART)


def call(cup: Cup, tie: Tie) -> None:
    rules = load_rules(cup.rules)
    if cup.real_cards:
        names = [Pair.objects.get(pk=pk or 0).name for pk in tie.sides]
        tie.sheet, tie.state = new_sheet(cup.organiser_id, rules, names=names), State.CALLED
        return
    players = players_in(tie)
    tie.table = open_table(type(modes[CUP_MODE]), players, rules=rules, clock=cup.clock)
    Table.objects.filter(pk=tie.table.pk).update(host=None)  # the cup does all that a host would
    tie.state, tie.checked_in, tie.deadline = State.CALLED, [], timezone.now() + TO_CHECK_IN
    online.alert(players.values())
    for player_id in players.values():
        notify(player_id, CALLED, cup.get_absolute_url())


def follow(cup: Cup, tie: Tie) -> None:
    """Moves on a tie that has been called."""
    tie.wins = wins_in(tie)
    if (winner := winner_of(tie.wins, tie.best_of)) is not None:
        decide(tie, State.PLAYED, winner)
    elif tie.sheet:
        tie.state = State.PLAYING if has_begun(tie) else State.CALLED
    elif tie.table is None:  # everyone went away, or a moderator closed it
        tie.state, tie.deadline = State.WAITING, None
    elif not cup.held_at and tie.state == State.CALLED:
        _await_players(cup, tie)
    elif not cup.held_at and _is_due_a_match(tie.table.match):
        _begin(tie)


def wins_in(tie: Tie) -> list[Team]:
    played = tie.sheet.matches.all() if tie.sheet else Match.objects.filter(in_cup__tie=tie).order_by("pk")
    return [team for team in played.values_list("winner", flat=True) if team is not None]


def winner_of(wins: list[Team], best_of: int) -> Team | None:
    """The first to win enough, whatever a sheet went on to record."""
    return next((team for n, team in enumerate(wins, 1) if wins[:n].count(team) > best_of // 2), None)


def decide(tie: Tie, state: State, winner: Team | None) -> None:
    """A table that is of no more use stays, and says why."""
    tie.state, tie.winner = state, winner
    if tie.table_id:
        with locked_table(tie.table_id) as table:
            if table.match and not table.match.finished_at:
                abandon(table)
                wait_again(table)
        online.alert(players_in(tie).values())


def has_begun(tie: Tie) -> bool:
    return tie.matches.exists() or (tie.sheet is not None and lines_of(tie.sheet).exists())


def send_back(tie: Tie) -> None:
    """To wait for another call."""
    if table := Table.objects.select_for_update().filter(pk=tie.table_id or 0).first():
        close_table(table)
        online.alert(players_in(tie).values())
    if tie.sheet:
        tie.sheet.delete()
    tie.state, tie.winner, tie.table, tie.sheet, tie.deadline = State.WAITING, None, None, None, None
    tie.save()


def seat_pairs(tie: Tie) -> dict[Seat, int]:
    """Before its match, the table follows any change in who is in the pairs."""
    players = players_in(tie)
    if tie.table and dict(tie.table.seats.exclude(player=None).values_list("number", "player")) != players:
        with locked_table(tie.table.pk) as table:
            _seat(table, players)
        online.alert(players.values())
    return players


def _await_players(cup: Cup, tie: Tie) -> None:
    """A pair is there if both are. Where bots are allowed, one is enough once the wait is over."""
    players, is_over = seat_pairs(tie), timezone.now() >= walkover_at(tie, up_since())

    def is_there(team: Team) -> bool:
        own = [seat in tie.checked_in for seat in players if team_of(seat) == team]
        if not own:
            return Pair.objects.filter(pk=tie.sides[team] or 0, is_bots=True).exists()
        if cup.allows_bots:
            return all(own) or (is_over and any(own))
        return len(own) == 2 and all(own)

    there = [team for team in (0, 1) if is_there(team)]
    if len(there) == 2:
        _begin(tie)
    elif is_over:
        decide(tie, State.WALKOVER if there else State.VOID, there[0] if there else None)


def _is_due_a_match(last: Match | None) -> bool:
    pause = BETWEEN_MATCHES * settings.BALOOT_PACE
    return last is None or (last.finished_at is not None and timezone.now() >= last.finished_at + pause)


def _begin(tie: Tie) -> None:
    assert tie.table_id
    with locked_table(tie.table_id) as table:
        wait_again(table)
        _seat(table, players_in(tie))
        if tie.state == State.CALLED:
            table.seats.exclude(number__in=tie.checked_in).exclude(player=None).update(covered=True)
        if not table.seats.filter(covered=False).exclude(player=None).exists():
            table.seats.update(covered=False)  # a match needs someone's name on it
        table.active_at = timezone.now()
        begin_match(table)
        tie.matches.create(match=table.matches.latest("pk"))
    tie.state = State.PLAYING


def _seat(table: Table, players: dict[Seat, int]) -> None:
    changed = [seat for seat in table.seats.all() if seat.player_id != players.get(seat.number)]
    for seat in changed:
        give_seat(seat, None)
    for seat in changed:
        give_seat(seat, players.get(seat.number))
