"""Who holds each seat, and who is the host."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.models import Ignore
from games.core.declined import Declined
from games.core.modes import mode_of
from games.models import Match, Participant, Seat, Table

from .locking import give_seat, locked_table, seat_of, vacate
from .matches import close_table
from .votes import settle

SEEN_OTHER_CARDS = _("You have seen another seat's cards in this match, so you cannot take this one.")


def sit(table_id: int, player_id: int, number: int) -> None:
    """Takes an open seat. Before the start, this also moves a player from one seat to another."""
    with locked_table(table_id) as table:
        seat = table.seats.get(number=number)
        if seat.player_id == player_id:
            return
        if not seat.open:
            raise Declined(_("Someone has just taken that seat."))
        if reason := why_kept_out(table, player_id):
            raise Declined(reason)
        if table.match:
            _require_unseen(table, seat, player_id)
            _join_match(table.match, number, player_id)
        _welcome(table, seat, player_id)
        if table.seats.exclude(player=None).count() == 2:  # the first had no clock until now
            table.resumed_at = timezone.now()
        table.host_id = table.host_id or player_id


@transaction.atomic
def leave(table_id: int, player_id: int | None) -> None:
    """Gives the seat up for good. A bot plays it until someone with the link sits down."""
    table = Table.objects.select_for_update().get(pk=table_id)
    if is_deserted(table, player_id):  # the match ends, and it is not they who have left it
        close_table(table)
        return
    with locked_table(table_id) as table:
        seat = seat_of(table, player_id)
        vacate(table, seat)
        if player_id and (match := table.match):
            seat.past_players.add(player_id)
            # Nobody else may swing a rated match.
            seat.open = bool(match.finished_at) or (mode_of(table).allows_newcomers and not match.rated)
            seat.save()
            if not match.finished_at:
                match.participants.filter(seat=seat.number, left_at_seq=None).update(
                    left_at_seq=match.moves.count()
                )
        settle(table)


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
        settle(table)


def pass_host(table_id: int, player_id: int | None) -> None:
    with locked_table(table_id) as table:
        table.host_id = seat_of(table, player_id).player_id


def why_kept_out(table: Table, player_id: int) -> Promise | None:
    """The lobby must not let someone follow a player who has blocked them. That reason is not given away."""
    if table.barred.filter(pk=player_id).exists():
        return _("The host has removed you from this table.")
    seated = list(table.seats.exclude(player=None).values_list("player", flat=True)) if table.public else []
    if player_id not in seated and Ignore.objects.filter(blocks=True, player__in=seated, other=player_id):
        return _("You cannot sit at this table. Try another.")
    return None


def _join_match(match: Match, number: int, player_id: int) -> None:
    if not match.finished_at and not match.participants.filter(player=player_id).update(left_at_seq=None):
        match.participants.create(seat=number, player_id=player_id, first_seq=match.moves.count())


def _require_unseen(table: Table, seat: Seat, player_id: int) -> None:
    if table.seats.exclude(pk=seat.pk).filter(Q(player=player_id) | Q(past_players=player_id)).exists():
        raise Declined(SEEN_OTHER_CARDS)


def _welcome(table: Table, seat: Seat, player_id: int, giver_id: int | None = None) -> None:
    table.seats.filter(player=player_id).update(player=None, open=True)
    give_seat(seat, player_id)
    mode_of(table).seated(table, player_id, giver_id)
