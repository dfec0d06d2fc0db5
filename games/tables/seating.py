"""Who holds each seat, and who is the host."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.models import Ignore
from games.core import places
from games.core.declined import Declined
from games.core.loading import load_table
from games.core.modes import mode_of
from games.core.signals import player_seated
from games.core.state import TableState
from games.models import Participant, Seat, Table

from .locking import give_seat, locked_table, seat_of, tell_table, vacate
from .matches import abandon, close_table
from .rematches import wait_again
from .votes import settle

SEEN_OTHER_CARDS = _("You have seen another seat's cards in this match, so you cannot take this one.")


def sit(table_id: int, player_id: int, number: int, *, from_line: bool = False) -> None:
    """Takes a free seat, or changes seats before the start. Only who was dealt a hand in play sees it."""
    with locked_table(table_id) as table:
        seat, state = table.seats.get(number=number), load_table(table_id)
        if player_id in (seat.player_id, seat.newcomer_id):
            if state.has_hand_in_play or seat.player_id:
                return
        elif reason := why_kept_out(table, player_id) or _why_not_free(state, player_id, number):
            raise Declined(reason)
        elif places.waits_behind(state.table, player_id) and not from_line:
            raise Declined(_("Others are waiting in line for a seat."))
        table.seats.filter(newcomer=player_id).update(newcomer=None)
        if state.has_hand_in_play and places.former_seat(state.table, player_id) != number:
            seat.newcomer_id, seat.taken_at = player_id, timezone.now()
            seat.save()
            tell_table(table, _("%(name)s sits down at the next deal."), seat.newcomer)
        else:
            _welcome(table, seat, player_id)
            table.host_id = table.host_id or player_id
            if player_id not in state.table.players:
                player_seated.send(None, table=table, player_id=player_id)
        if len(state.table.players - {player_id}) == 1 and not state.table.among_people:
            table.resumed_at = timezone.now()  # the first had no clock until now


def _why_not_free(state: TableState, player_id: int, number: int) -> Promise | None:
    table, occupant = state.table, state.table.seats[number]
    if number in places.free_seats(state, player_id):
        return None
    if occupant.player or occupant.newcomer:
        return _("Someone has just taken that seat.")
    if table.seat_of(player_id) is not None or places.former_seat(table, player_id) not in (None, number):
        return SEEN_OTHER_CARDS
    return _("Nobody can join this match now that it has begun.")


@transaction.atomic
def leave(table_id: int, player_id: int | None) -> None:
    """Gives up a seat, for a bot to play until someone sits down. The last to leave a match ends it."""
    table = Table.objects.select_for_update().get(pk=table_id)
    if is_deserted(table, player_id):  # the match ends, and it is not they who have left it
        close_table(table)
        return
    with locked_table(table_id) as table:
        if not (player_id and table.seats.filter(newcomer=player_id).update(newcomer=None)):
            _stand_up(table, seat_of(table, player_id))
        assert player_id
        mode_of(table).left(table, player_id)
        end_if_empty(table)
    if not (table.code or table.seats.exclude(player=None, newcomer=None).exists()):
        close_table(table)


def lose_next_seat(table_id: int, player_id: int) -> None:
    """For a newcomer who has gone before the deal."""
    with locked_table(table_id) as table:
        table.seats.filter(newcomer=player_id).update(newcomer=None)
        end_if_empty(table)


def _stand_up(table: Table, seat: Seat) -> None:
    if (match := table.match) and seat.player_id:
        seat.past_players.add(seat.player_id)
        if not match.finished_at:
            playing = match.participants.filter(seat=seat.number, left_at_seq=None)
            playing.update(left_at_seq=match.moves.count())
    vacate(table, seat)
    settle(table)


def end_if_empty(table: Table) -> None:
    if table.match and not table.seats.exclude(player=None, newcomer=None).exists():
        abandon(table)
        wait_again(table)


def is_deserted(table: Table, player_id: int | None) -> bool:
    """Whether the strangers that this player was matched with have all gone."""
    match, here = table.match, table.seats.filter(covered=False).exclude(player=None)
    if not (match and match.matchmade and not match.finished_at and match.participants.count() > 1):
        return False
    return list(here.values_list("player", flat=True)) == [player_id]


def hand_over(table_id: int, giver_id: int, taker_id: int) -> None:
    """Moves a seat, and the host's rights with it, to the player on another device."""
    with locked_table(table_id) as table:
        seat = seat_of(table, giver_id)
        if seat.player and (seat.player.is_muted or seat.player.is_name_locked):
            raise Declined(_("This seat cannot be moved while a moderator's sanction lasts."))
        Ignore.carry(giver_id, taker_id)
        if table.match_id:
            _require_unseen(table, seat, taker_id)
            seat.past_players.add(giver_id)
            # An account keeps its match, and so its result. A guest's goes on with the seat.
            playing = Participant.objects.filter(match=table.match_id, match__finished_at=None)
            playing.filter(player=giver_id, player__user=None).update(player=taker_id)
        _welcome(table, seat, taker_id, giver_id)
        if table.host_id == giver_id:
            table.host_id = taker_id


def cover(table_id: int, player_id: int | None, covered: bool) -> None:
    """Lets a bot play for someone who is away or idle, or gives them their seat back."""
    with locked_table(table_id) as table:
        seat = seat_of(table, player_id)
        seat.covered = covered
        seat.save()
        if not covered:
            _join_match(table, seat)
        settle(table)


def pass_host(table_id: int, player_id: int | None) -> None:
    with locked_table(table_id) as table:
        table.host_id = seat_of(table, player_id).player_id


def why_kept_out(table: Table, player_id: int) -> Promise | None:
    """The lobby must not let someone follow a player who has blocked them. That reason is not given away."""
    if table.barred.filter(pk=player_id).exists() or mode_of(table).keeps_out(table, player_id):
        return _("The host has removed you from this table.")
    seated = list(table.seats.exclude(player=None).values_list("player", flat=True)) if table.public else []
    if player_id not in seated and Ignore.objects.filter(blocks=True, player__in=seated, other=player_id):
        return _("You cannot sit at this table. Try another.")
    return None


def _join_match(table: Table, seat: Seat) -> None:
    """Makes a seat's player one of the running match's, unless the seat has one."""
    if (match := table.match) is None or match.finished_at:
        return
    stints = match.participants.filter(seat=seat.number)
    if not (stints.filter(left_at_seq=None) or stints.filter(player=seat.player_id).update(left_at_seq=None)):
        match.participants.create(seat=seat.number, player_id=seat.player_id, first_seq=match.moves.count())


def _require_unseen(table: Table, seat: Seat, player_id: int) -> None:
    if table.seats.exclude(pk=seat.pk).filter(Q(player=player_id) | Q(past_players=player_id)).exists():
        raise Declined(SEEN_OTHER_CARDS)


def _welcome(table: Table, seat: Seat, player_id: int, giver_id: int | None = None) -> None:
    before = table.seats.filter(player=player_id).first()
    table.seats.filter(player=player_id).update(player=None, covered=False)
    table.seats.filter(newcomer=player_id).update(newcomer=None)
    give_seat(seat, player_id, before.taken_at if before else None)
    _join_match(table, seat)
    mode_of(table).seated(table, player_id, giver_id)
