"""In free play, the table waits while one player picks a card for Qayd. Each has a little time a hand."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.core.declined import Declined
from games.core.loading import load_table
from games.core.pace import AFTER_PICKING, PICKING

from .locking import locked_table, seat_of
from .moves import TOO_LATE

SOMEONE_IS_PICKING = _("One moment: someone is choosing a card for Qayd.")


def begin_picking(table_id: int, player_id: int | None) -> None:
    with locked_table(table_id) as table:
        seat, state, now = seat_of(table, player_id), load_table(table_id), timezone.now()
        if table.paused_at or not (state.has_hand_in_play and state.hand.tricks):
            raise Declined(TOO_LATE)
        if not state.hand.interruptions(seat.number):
            raise Declined(TOO_LATE)
        if state.picker(now.timestamp()) not in (None, seat.number):
            raise Declined(SOMEONE_IS_PICKING)
        if seat.picking_spent < PICKING:
            seat.picking_until = now + timedelta(seconds=PICKING - seat.picking_spent)
            seat.picking_spent = PICKING
            seat.save()


def stop_picking(table_id: int, player_id: int | None) -> None:
    """Gives back the time that is left, less what the clock is then allowed."""
    with locked_table(table_id) as table:
        seat, now = seat_of(table, player_id), timezone.now()
        if seat.picking_until and seat.picking_until > now:
            seat.picking_spent -= (seat.picking_until - now).total_seconds() - AFTER_PICKING
            seat.picking_until = now
            seat.save()
