"""Reads a table's state from the database."""

from accounts.models import Ignore
from accounts.names import marks_for
from engine import rules
from games.models import Hand, MadeBy, Match, Move, Seat, Table

from .chains import chains_of
from .modes import mode_of
from .state import (
    UNASKED,
    Knocker,
    LoggedMove,
    Progress,
    SeatInfo,
    TableInfo,
    TableState,
    Waiter,
    member_info,
    seat_info,
)
from .stored import load_result, load_rules

_RECENT = 64  # moves, in which every seat has made a choice: a Sawa plays 32 at most


def load_table(table_id: int) -> TableState:
    table = Table.objects.select_related("match").get(pk=table_id)
    mode = mode_of(table)
    members = [member_info(player) for player in mode.members(table)]
    seats, members = _with_ignores(_seats(table), members)
    told_apart, line = _told_apart(seats, mode.line(table))
    info = TableInfo(
        id=table.pk,
        slug=table.slug,
        code=table.code,
        version=table.version,
        host=table.host_id,
        rules=load_rules(table.match.rules if table.match else table.rules),
        clock=table.clock if mode.has_clock else 0,
        speed=table.speed,
        seats=told_apart,
        line=line,
        beside=tuple(mode.tables_beside(table)),
        members=tuple(members),
        allows_newcomers=table.allows_newcomers,
        paused_at=table.paused_at.timestamp() if table.paused_at else None,
        resumed_at=table.resumed_at.timestamp() if table.resumed_at else 0,
        public=table.public,
        watchable=table.watchable and mode.allows_watchers,
        barred=frozenset(table.barred.values_list("pk", flat=True)),
        mode=mode,
        details=mode.load(table),
        level=table.level,
        was_public=table.was_public,
        knocks=tuple(map(Knocker._make, table.open_knocks().values_list("pk", "player__name"))),
        restored_at=table.restored_at.timestamp() if table.restored_at else 0,
    )
    return _with_match(info, table.match) if table.match else TableState(info)


def _seats(table: Table) -> list[SeatInfo]:
    seats = list(table.seats.select_related("player", "newcomer"))
    people = [seat.player_id for seat in seats if seat.player_id]
    left = Seat.past_players.through.objects.filter(seat__in=seats).values_list("seat", "player")
    past = list(left) if table.match_id and len(people) < 4 else []  # a full table has no seat to refuse
    return [
        seat_info(seat)._replace(
            past_players=frozenset(player for seat_id, player in past if seat_id == seat.pk)
        )
        for seat in seats
    ]


def _with_ignores(*groups: list[SeatInfo]) -> list[list[SeatInfo]]:
    people = {one.player for group in groups for one in group if one.player}
    ignores = Ignore.objects.filter(player__in=people, other__in=people).values_list("player", "other")
    pairs = list(ignores) if len(people) > 1 else []
    return [
        [
            one._replace(ignores=frozenset(other for player, other in pairs if player == one.player))
            for one in group
        ]
        for group in groups
    ]


def _told_apart(seats: list[SeatInfo], line: list[Waiter]) -> tuple[tuple[SeatInfo, ...], tuple[Waiter, ...]]:
    people: list[SeatInfo | Waiter] = [*seats, *line]
    marks = marks_for({one.player: one.name for one in people if one.player})
    return (
        tuple(seat._replace(mark=marks.get(seat.player or 0, "")) for seat in seats),
        tuple(one._replace(mark=marks.get(one.player, "")) for one in line),
    )


def _final_seats(match: Match) -> tuple[SeatInfo, ...]:
    stayed = {
        one.seat: one.player for one in match.participants.filter(left_at_seq=None).select_related("player")
    }
    marks = marks_for({player.pk: player.name for player in stayed.values() if player})
    return tuple(
        SeatInfo(one.pk, one.name, one.avatar, mark=marks.get(one.pk, "")) if one else SeatInfo(None, "", "")
        for one in map(stayed.get, rules.SEATS)
    )


def _with_match(info: TableInfo, match: Match) -> TableState:
    """Only the latest hand is replayed; the earlier ones give their stored results."""
    *earlier, hand = match.hands.all() or [_undealt()]
    results = tuple(load_result(done.result) for done in earlier)
    score = (sum(r.points[0] for r in results), sum(r.points[1] for r in results))
    progress = Progress(
        match_id=match.pk,
        slug=match.slug,
        hand_id=hand.pk,
        hand_number=hand.number,
        first_seq=hand.first_seq,
        moved_at=hand.dealt_at.timestamp(),
        score=score,
        results=results,
        winner=match.winner if match.conceded else None,
        conceded=match.conceded,
        rated=match.rated,
        timed_out=_timed_out(match, before=hand.first_seq),
        final_seats=_final_seats(match) if match.finished_at else (),
    )
    game = rules.Match(info.rules, score).dealt(hand.dealer, hand.deck.split())
    state = TableState(info, progress, game, chains_of(match))
    moves = list(match.moves.filter(hand=hand.pk).values_list("seat", "token", "made_by", "made_at"))
    return (
        state.after([LoggedMove(*move[:3]) for move in moves], moves[-1][3].timestamp()) if moves else state
    )


def _undealt() -> Hand:
    """Stands in while the first shuffle lasts: a new pack, which is never shown and takes no move."""
    return Hand(pk=0, number=0, dealer=3, deck=" ".join(rules.DECK), first_seq=0)


def _timed_out(match: Match, before: int) -> frozenset[rules.Seat]:
    recent = Move.objects.filter(match=match.pk, seq__range=(before - _RECENT, before - 1))
    latest = {seat: by for seat, by in recent.values_list("seat", "made_by") if by not in UNASKED}
    return frozenset(seat for seat, by in latest.items() if by == MadeBy.CLOCK)
