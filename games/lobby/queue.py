"""The quick-match queue. It lives in the database, so any process can seat any waiting player."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Ignore, Player
from accounts.slugs import new_slug
from engine.rules import PRESETS
from games.core import online
from games.core.capacity import require_room
from games.core.declined import Declined
from games.core.locks import lock
from games.models import Participant, Table
from games.play.modes import Casual
from games.push.jobs import notify
from games.push.kinds import Kind, register_kind
from games.stats.ratings import rating_of
from games.stats.walkouts import queue_opens_at
from games.tables import seating
from games.tables.matches import begin_match
from games.tables.opening import open_table

from .models import Ticket
from .modes import Quick
from .pairing import Party, find_four, gather, split

BOTS_AFTER = timedelta(seconds=15)
#: A ticket whose page has been silent for longer is passed over: its player is not looking.
STILL_WAITING = timedelta(seconds=5)
TO_ANSWER = timedelta(seconds=30)
BACKGROUND_LASTS = timedelta(minutes=30)
PUSHED_FOR = timedelta(minutes=10)  # of that, with no page in sight
STILL_PLAYING = _("Finish your quick match first.")
FOUND = register_kind(
    Kind("found", _("A quick match is found"), _("Your quick match is ready."), TO_ANSWER.seconds)
)


def enter(player: Player, preset: str, *, with_partner: bool) -> None:
    require_room()
    with transaction.atomic():
        lock("queue")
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
    with transaction.atomic():
        lock("queue")
        if (theirs := open_party(party)) is None or theirs.player == player:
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
    """Notes that the player is still waiting, seats whoever can be seated, and returns their ticket."""
    with transaction.atomic():
        lock("queue")
        Ticket.objects.filter(player=player).update(seen_at=timezone.now())
        ticket = Ticket.objects.filter(player=player).first()
        if ticket is None or ticket.table_id:
            return ticket
        parties = _match(ticket.preset)
        if accept_bots:
            there = [party for party in parties if not _has_background(party.players)]
            mine = next((party for party in there if player.pk in party.players), None)
            if mine and mine.waited >= BOTS_AFTER.total_seconds():
                _seat(gather(mine, there), ticket.preset)
        return Ticket.objects.filter(player=player).first()


@transaction.atomic
def check_background() -> bool:
    """Does for those on other pages what the waiting page's poll does. Returns whether any are left."""
    lock("queue")
    now, tickets = timezone.now(), Ticket.objects.filter(in_background=True, table=None)
    tickets.filter(queued_at__lt=now - BACKGROUND_LASTS).delete()
    looking = list(filter(online.is_looking, tickets.values_list("player", flat=True)))
    can_be_pushed = Q(player__in=FOUND.subscriptions().values("player"), queued_at__gt=now - PUSHED_FOR)
    tickets.filter(Q(player__in=looking) | can_be_pushed).update(seen_at=now)
    for preset in set(tickets.values_list("preset", flat=True)):
        _match(preset)
    return tickets.exists()


def count_searching() -> int:
    return _present().filter(queued_at__lte=timezone.now()).count()


def waiting_for(preset: str, besides: int | None = None) -> int:
    return sum(len(party.players) for party in _ready_parties(preset) if besides not in party.players)


def _match(preset: str) -> list[Party]:
    """Seats or asks every four that fit, and returns the rest."""
    _settle_offers(preset)
    parties = _ready_parties(preset)
    while four := find_four(parties):
        players = [player for party in four for player in party.players]
        if _has_background(players):
            _offer(players)
        else:
            _seat(four, preset)
        parties = [party for party in parties if party not in four]
    return parties


def _has_background(players: Iterable[int]) -> bool:
    return Ticket.objects.filter(player__in=players, in_background=True).exists()


def _offer(players: list[int]) -> None:
    four = Ticket.objects.filter(player__in=players)
    four.update(offer=new_slug(), offered_at=timezone.now())
    online.alert(players)
    for player in four.filter(in_background=True).values_list("player", flat=True):
        notify(player, FOUND, reverse("quick_match"))


def _settle_offers(preset: str) -> None:
    """Whoever does not answer leaves the queue. The others keep their places in it."""
    asked = Ticket.objects.filter(preset=preset, table=None).exclude(offer="")
    for offer, offered_at in set(asked.values_list("offer", "offered_at")):
        four, parties = asked.filter(offer=offer), _ready_parties(preset, offer)
        players = list(four.values_list("player", flat=True))
        if sum(len(party.players) for party in parties) == 4 and not _has_background(players):
            _seat(parties, preset)
        elif len(players) < 4 or (offered_at and offered_at < timezone.now() - TO_ANSWER):
            if len(players) == 4:
                four.filter(in_background=True).delete()
            four.update(offer="", offered_at=None)
            online.alert(players)


def _present() -> QuerySet[Ticket]:
    """The job that sees to those in the background runs less often than a page polls."""
    now = timezone.now()
    is_seen = Q(seen_at__gt=now - STILL_WAITING) | Q(in_background=True, seen_at__gt=now - 2 * STILL_WAITING)
    return Ticket.objects.filter(is_seen, table=None)


def _new_ticket(player: Player, **fields: object) -> Ticket:
    leave(player)
    queued_at = max(timezone.now(), queue_opens_at(player.pk) or timezone.now())
    return Ticket.objects.create(player=player, rating=rating_of(player.pk), queued_at=queued_at, **fields)


def _ready_parties(preset: str, offer: str = "") -> list[Party]:
    now = timezone.now()
    by_party = defaultdict(list)
    ready = _present().filter(preset=preset, offer=offer, queued_at__lte=now)
    for ticket in ready:
        by_party[ticket.party].append(ticket)
    blocked, waiting = defaultdict(set), ready.values("player")
    for block in Ignore.objects.filter(blocks=True, player__in=waiting, other__in=waiting):
        blocked[block.player_id].add(block.other_id)
    return [
        Party(
            players=tuple(ticket.player_id for ticket in tickets),
            rating=sum(ticket.rating for ticket in tickets) / len(tickets),
            waited=(now - tickets[0].queued_at).total_seconds(),
            blocks=frozenset().union(*(blocked[ticket.player_id] for ticket in tickets)),
        )
        for tickets in by_party.values()
        if len(tickets) == tickets[0].size
    ]


def _seat(parties: list[Party], preset: str) -> None:
    teams = split(parties)
    sitters = {team + 2 * place: player for team in (0, 1) for place, player in enumerate(teams[team])}
    has_company = len(sitters) > 1
    table = open_table(Quick if has_company else Casual, sitters, rules=PRESETS[preset], public=has_company)
    begin_match(table)
    pairs = [player for party in parties if len(party.players) == 2 for player in party.players]
    Participant.objects.filter(match=table.match, player__in=pairs).update(chose_partner=True)
    Ticket.objects.filter(player__in=sitters.values()).update(table=table)
