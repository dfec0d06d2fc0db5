"""The one way that a move is made, whether by a tap, a bot or the clock."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import chain
from typing import Any

from django.db import IntegrityError, connection, transaction
from django.utils.translation import gettext_lazy as _

from engine.rules import Seat, is_out_of_turn, sawa_moves
from engine.rules.free_play import SAWA
from games.core.declined import Declined
from games.core.signals import announce_finish
from games.core.state import LoggedMove, Position, TableState
from games.core.stored import dump_result
from games.models import Hand, MadeBy, Match, Move

TOO_LATE = _("The table had already moved on. This is where it stands now.")


class Overtaken(Exception):
    """Another process stored a move or ended the match first, so the state given was out of date."""


def submit_move(state: TableState, seat: Seat, move: str, seen: Position, made_by: MadeBy) -> TableState:
    """Checks a move, stores it, and returns the next state.

    Raises `Declined` or the engine's `Refusal` if it may not be made, and `Overtaken` if it lost a race.
    """
    progress = state.progress
    if progress is None or not progress.hand_number:
        raise Declined(_("The match has not started yet."))
    if progress.winner is not None:
        raise Declined(_("The match is over."))
    if state.table.paused_at:
        raise Declined(_("The match is paused."))
    # A move out of turn stands for as long as it is legal in the hand that was seen.
    earliest = progress.first_seq if is_out_of_turn(move) else progress.seq
    if seen.match_id != progress.match_id or not earliest <= seen.seq <= progress.seq:
        raise Declined(TOO_LATE)

    is_shortcut = move == SAWA and not state.table.rules.free_play
    entries = _sawa(state, seat) if is_shortcut else [LoggedMove(seat, move, made_by.value)]
    now = datetime.now(UTC)
    after = state.after(entries, now.timestamp())
    made_at = connection.ops.adapt_datetimefield_value(now)
    rows = [
        (progress.match_id, progress.hand_id, seq, state.table.seats[entry.seat].player, made_at, *entry)
        for seq, entry in enumerate(entries, progress.seq)
    ]
    try:
        if after.hand.result is None:
            _insert(rows)
        else:
            with transaction.atomic():
                _insert(rows)
                _store_result(after, now)
    except IntegrityError:
        raise Overtaken from None
    return after


def _insert(rows: Sequence[tuple[Any, ...]]) -> None:
    """One statement, which needs no transaction. The ORM would take longer to write it than all the rest."""
    columns = "match_id, hand_id, seq, player_id, made_at, seat, token, made_by"
    # A match that has just been conceded gives NULL, which the column refuses.
    match_id = f"(SELECT id FROM {Match._meta.db_table} WHERE id = %s AND finished_at IS NULL)"
    values = ", ".join([f"({match_id}, %s, %s, %s, %s, %s, %s, %s)"] * len(rows))
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {Move._meta.db_table} ({columns}) VALUES {values}", list(chain(*rows)))


def _sawa(state: TableState, seat: Seat) -> list[LoggedMove]:
    moves = sawa_moves(state.hand, seat)
    if moves is None:
        raise Declined(_("Sawa is only for when you are sure to win every trick left."))
    return [LoggedMove(mover, card, MadeBy.SAWA.value) for mover, card in moves]


def _store_result(state: TableState, now: datetime) -> None:
    progress = state.progress
    assert progress
    assert state.hand.result
    Hand.objects.filter(pk=progress.hand_id).update(result=dump_result(state.hand.result))
    Match.objects.filter(pk=progress.match_id, finished_at=None).update(
        score_0=progress.score[0],
        score_1=progress.score[1],
        winner=progress.winner,
        finished_at=None if progress.winner is None else now,
    )
    if progress.winner is not None:
        announce_finish(progress.match_id)
