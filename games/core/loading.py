"""Reads a table's state from the database."""

from django.db.models import Exists

from accounts.models import Ignore
from accounts.names import marks_for
from accounts.prepared import Prepared
from engine import rules
from games.models import Hand, MadeBy, Match, Move, Participant, Seat, Table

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

_table = Prepared(lambda pk: Table.objects.select_related("match").filter(pk=pk))
_seats_at = Prepared(lambda table: Seat.objects.filter(table=table).select_related("player", "newcomer"))
_past_players = Prepared(
    lambda table: Seat.past_players.through.objects.filter(seat__table=table).values_list("seat", "player")
)
_ignored_at = Prepared(
    lambda table: Ignore.objects.filter(player__seats__table=table).values_list("player", "other")
)
_barred = Prepared(lambda table: Table.barred.through.objects.filter(table=table).values_list("player"))
_hands = Prepared(lambda match: Hand.objects.filter(match=match))
_moves = Prepared(
    lambda hand: Move.objects.filter(hand=hand).values_list("seat", "token", "made_by", "made_at")
)
_movers = Prepared(
    lambda match, since, before: Move.objects.filter(match=match, seq__gte=since, seq__lt=before).values_list(
        "seat", "made_by"
    )
)
_stayed = Prepared(
    lambda match: Participant.objects.filter(match=match, left_at_seq=None).select_related("player")
)
_is_as = Prepared(
    lambda slug, version, match, seq: (
        Table.objects.filter(slug=slug, version=version)
        .filter(~Exists(Move.objects.filter(match=match, seq=seq)))
        .values_list("match__conceded")
    )
)


def is_current(state: TableState) -> bool:
    """Whether no action, move or concession has been stored since this state."""
    is_conceded = state.progress and state.progress.conceded
    return _is_as(state.table.slug, state.table.version, *state.seen) == [(is_conceded,)]


def load_table(table_id: int) -> TableState:
    if (table := _table.first(table_id)) is None:
        raise Table.DoesNotExist
    mode = mode_of(table)
    members = [member_info(player) for player in mode.members(table)]
    seats, members = _with_ignores(table, _seats(table), members)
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
        barred=frozenset(player for (player,) in _barred(table.pk)),
        mode=mode,
        details=mode.load(table),
        level=table.level,
        was_public=table.was_public,
        knocks=_knocks(table) if table.knocked_at else (),
        restored_at=table.restored_at.timestamp() if table.restored_at else 0,
    )
    return _with_match(info, table.match) if table.match else TableState(info)


def _knocks(table: Table) -> tuple[Knocker, ...]:
    return tuple(map(Knocker._make, table.open_knocks().values_list("pk", "player__name")))


def _seats(table: Table) -> list[SeatInfo]:
    seats = _seats_at(table.pk)
    is_full = all(seat.player_id for seat in seats)  # and so has no seat to refuse
    past = _past_players(table.pk) if table.match_id and not is_full else []
    return [
        seat_info(seat)._replace(
            past_players=frozenset(player for seat_id, player in past if seat_id == seat.pk)
        )
        for seat in seats
    ]


def _with_ignores(table: Table, seats: list[SeatInfo], members: list[SeatInfo]) -> list[list[SeatInfo]]:
    groups = seats, members
    people = {one.player for group in groups for one in group if one.player}
    if members:
        pairs = list(
            Ignore.objects.filter(player__in=people, other__in=people).values_list("player", "other")
        )
    else:
        pairs = [pair for pair in _ignored_at(table.pk) if pair[1] in people] if len(people) > 1 else []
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
    stayed = {one.seat: one.player for one in _stayed(match.pk)}
    marks = marks_for({player.pk: player.name for player in stayed.values() if player})
    return tuple(
        SeatInfo(one.pk, one.name, one.avatar, mark=marks.get(one.pk, "")) if one else SeatInfo(None, "", "")
        for one in map(stayed.get, rules.SEATS)
    )


def _with_match(info: TableInfo, match: Match) -> TableState:
    """Only the latest hand is replayed; the earlier ones give their stored results."""
    *earlier, hand = _hands(match.pk) or [_undealt()]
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
    moves = _moves(hand.pk)
    return (
        state.after([LoggedMove(*move[:3]) for move in moves], moves[-1][3].timestamp()) if moves else state
    )


def _undealt() -> Hand:
    """Stands in while the first shuffle lasts: a new pack, which is never shown and takes no move."""
    return Hand(pk=0, number=0, dealer=3, deck=" ".join(rules.DECK), first_seq=0)


def _timed_out(match: Match, before: int) -> frozenset[rules.Seat]:
    latest = {seat: by for seat, by in _movers(match.pk, before - _RECENT, before) if by not in UNASKED}
    return frozenset(seat for seat, by in latest.items() if by == MadeBy.CLOCK)
