"""Reads a table's state from the database."""

from accounts.models import Ignore
from engine import rules
from games.fair.chains import chains_of
from games.groups.line import line_at
from games.models import Hand, MadeBy, Match, Move, Table
from games.stored import load_result, load_rules
from games.tables.knocking import unanswered

from .state import (
    UNASKED,
    Entry,
    GroupInfo,
    Knocker,
    Progress,
    Sitter,
    TableInfo,
    TableState,
    Waiter,
    sitter_in,
)

_RECENT = 64  # moves, in which every seat has made a choice: a Sawa plays 32 at most


def load_table(table_id: int) -> TableState:
    table = Table.objects.select_related("match", "group").get(pk=table_id)
    info = TableInfo(
        id=table.pk,
        slug=table.slug,
        code=table.code,
        version=table.version,
        host=table.host_id,
        rules=load_rules(table.match.rules if table.match else table.rules),
        clock=table.clock,
        speed=table.speed,
        seats=_sitters(table),
        paused_at=table.paused_at.timestamp() if table.paused_at else None,
        resumed_at=table.resumed_at.timestamp() if table.resumed_at else 0,
        public=table.public,
        watchable=table.watchable,
        barred=frozenset(table.barred),
        group=_group(table),
        level=table.level,
        was_public=table.was_public,
        knocks=tuple(map(Knocker._make, unanswered(table).values_list("pk", "player__name"))),
        restored_at=table.restored_at.timestamp() if table.restored_at else 0,
    )
    return _with_match(info, table.match) if table.match else TableState(info)


def _sitters(table: Table) -> tuple[Sitter, ...]:
    seats = list(table.seats.select_related("player"))
    people = [seat.player_id for seat in seats if seat.player_id]
    ignores = Ignore.objects.filter(player__in=people, other__in=people).values_list("player", "other")
    pairs = list(ignores) if len(people) > 1 else []
    return tuple(
        sitter_in(seat, frozenset(other for player, other in pairs if player == seat.player_id))
        for seat in seats
    )


def _group(table: Table) -> GroupInfo | None:
    if table.group is None:
        return None
    members = line_at(table).select_related("player")
    line = tuple(
        Waiter(member.player_id, member.player.name, member.waiting_since.timestamp())
        for member in members
        if member.waiting_since
    )
    return GroupInfo(table.group.name, table.group.winners_stay, line)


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
        practice=match.practice,
    )
    game = rules.Match(info.rules, score).dealt(hand.dealer, hand.deck.split())
    state = TableState(info, progress, game, chains_of(match))
    moves = list(match.moves.filter(hand=hand.pk).values_list("seat", "token", "made_by", "made_at"))
    return state.after([Entry(*move[:3]) for move in moves], moves[-1][3].timestamp()) if moves else state


def _undealt() -> Hand:
    """Stands in while the first shuffle lasts: a new pack, which is never shown and takes no move."""
    return Hand(pk=0, number=0, dealer=3, deck=" ".join(rules.DECK), first_seq=0)


def _timed_out(match: Match, before: int) -> frozenset[rules.Seat]:
    recent = Move.objects.filter(match=match.pk, seq__range=(before - _RECENT, before - 1))
    latest = {seat: by for seat, by in recent.values_list("seat", "made_by") if by not in UNASKED}
    return frozenset(seat for seat, by in latest.items() if by == MadeBy.CLOCK)
