"""The quick-match queue. It lives in the database, so any process can seat any waiting player."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.core import online
from games.core.capacity import require_room
from games.core.declined import Declined
from games.core.locks import lock
from games.models import Table
from games.stats.ratings import rating_of
from games.stats.walkouts import queue_opens_at
from games.tables import seating

from .locking import in_queue, locked, ticket_lock, unless_busy
from .matching import FOUND, match, start_with_bots
from .models import Ticket
from .waiting import STILL_WAITING, players_of, present, ready_tickets, whole_parties

NOTED_EVERY = STILL_WAITING / 2  # so that most polls only read
BACKGROUND_LASTS = timedelta(minutes=30)
PUSHED_FOR = timedelta(minutes=10)  # of that, with no page in sight
STILL_PLAYING = _("Finish your quick match first.")


def enter(player: Player, preset: str, *, with_partner: bool) -> None:
    require_room()
    with in_queue():
        lock(ticket_lock(player.pk))
        _new_ticket(player, preset=preset, size=2 if with_partner else 1)


def running_match(player: Player) -> Table | None:
    return Table.objects.filter(seats__player=player, match__matchmade=True, match__finished_at=None).first()


def awaited_at(player: Player) -> Table | None:
    """A match where strangers are waiting for this player comes before a new search."""
    table = running_match(player)
    if table and seating.is_deserted(table, player.pk):
        seating.leave(table.pk, player.pk)
        return None
    return table


def party_for(player: Player, preset: str) -> str:
    """The party in which the player awaits a partner, which is made if need be."""
    if awaited_at(player):
        raise Declined(STILL_PLAYING)
    own = Ticket.objects.filter(player=player).first()
    if not (own and open_party(own.party)):
        enter(player, preset, with_partner=True)
    return Ticket.objects.get(player=player).party


def open_party(party: str) -> Ticket | None:
    """The ticket of someone who is still waiting for their partner."""
    tickets = list(Ticket.objects.filter(party=party, size=2, table=None).select_related("player"))
    return tickets[0] if len(tickets) == 1 else None


def join_party(player: Player, party: str) -> None:
    if awaited_at(player):
        raise Declined(STILL_PLAYING)
    with in_queue():
        lock(ticket_lock(player.pk))
        held = locked(Ticket.objects.filter(Q(party=party, table=None) | Q(player=player)))
        if (theirs := open_party(party)) is None or theirs not in held or theirs.player == player:
            raise Declined(_("This invitation is no longer open. Ask your partner for a new link."))
        mine = _new_ticket(player, preset=theirs.preset, size=2, party=party)
        Ticket.objects.filter(party=party).update(queued_at=max(mine.queued_at, theirs.queued_at))
        online.alert([theirs.player_id])


def leave(player: Player) -> None:
    Ticket.objects.filter(player=player).delete()


def step_away(player: Player) -> None:
    Ticket.objects.filter(player=player, in_background=False).update(seen_at=timezone.now() - STILL_WAITING)


def set_background(player: Player, in_background: bool) -> None:
    """Coming back to the waiting page is also how a player says yes."""
    Ticket.objects.filter(player=player).update(in_background=in_background, seen_at=timezone.now())
    online.alert([player.pk])


def check(player: Player, *, accept_bots: bool = False) -> Ticket | None:
    """Notes that the player is still waiting, seats them if four fit, and returns their ticket."""
    own = Ticket.objects.filter(player=player)
    if (ticket := own.first()) is None or ticket.table_id:
        return ticket
    if ticket.seen_at < timezone.now() - NOTED_EVERY:
        own.update(seen_at=timezone.now())
    match(ticket.preset, {player.pk})
    if accept_bots:
        start_with_bots(player, ticket.preset)
    return own.first()


def check_background() -> bool:
    """Does for those on other pages what the waiting page's poll does. Returns whether any are left."""
    now, tickets = timezone.now(), Ticket.objects.filter(in_background=True, table=None)
    looking = list(filter(online.is_looking, tickets.values_list("player", flat=True)))
    can_be_pushed = Q(player__in=FOUND.subscriptions().values("player"), queued_at__gt=now - PUSHED_FOR)
    with in_queue():
        unless_busy(tickets.filter(queued_at__lt=now - BACKGROUND_LASTS)).delete()
        unless_busy(tickets.filter(Q(player__in=looking) | can_be_pushed)).update(seen_at=now)
    for preset in set(tickets.values_list("preset", flat=True)):
        match(preset, set(tickets.values_list("player", flat=True)))
    return tickets.exists()


def count_searching() -> int:
    return present().filter(queued_at__lte=timezone.now()).count()


def waiting_for(preset: str, besides: int | None = None) -> int:
    parties = whole_parties(ready_tickets(preset))
    return sum(len(party) for party in parties if besides not in players_of(party))


def _new_ticket(player: Player, **fields: object) -> Ticket:
    leave(player)
    if running_match(player):  # the ticket that has just gone was being seated
        raise Declined(STILL_PLAYING)
    queued_at = max(timezone.now(), queue_opens_at(player.pk) or timezone.now())
    return Ticket.objects.create(player=player, rating=rating_of(player.pk), queued_at=queued_at, **fields)
