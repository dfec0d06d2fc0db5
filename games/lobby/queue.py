"""The quick-match queue. It lives in the database, so any process can seat any waiting player."""

from collections import defaultdict
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Ignore, Player
from engine.rules import PRESETS
from games.core.capacity import require_room
from games.core.declined import Declined
from games.core.locks import lock
from games.models import Participant
from games.play.modes import Casual
from games.stats.ratings import rating_of
from games.stats.walkouts import queue_opens_at
from games.tables.matches import begin_match
from games.tables.opening import open_table

from .models import Ticket
from .modes import Quick
from .pairing import Party, find_four, gather, split

BOTS_AFTER = timedelta(seconds=15)
#: A ticket whose page has been silent for longer is passed over: its player is not looking.
STILL_WAITING = timedelta(seconds=5)


def enter(player: Player, preset: str, *, with_partner: bool) -> None:
    require_room()
    with transaction.atomic():
        lock("queue")
        _new_ticket(player, preset=preset, size=2 if with_partner else 1)


def join_party(player: Player, party: str) -> None:
    with transaction.atomic():
        lock("queue")
        tickets = list(Ticket.objects.filter(party=party, size=2, table=None).exclude(player=player))
        if len(tickets) != 1:
            raise Declined(_("This invitation is no longer open. Ask your partner for a new link."))
        mine = _new_ticket(player, preset=tickets[0].preset, size=2, party=party)
        Ticket.objects.filter(party=party).update(queued_at=max(mine.queued_at, tickets[0].queued_at))


def leave(player: Player) -> None:
    Ticket.objects.filter(player=player).delete()


def step_away(player: Player) -> None:
    Ticket.objects.filter(player=player).update(seen_at=timezone.now() - STILL_WAITING)


def check(player: Player, *, accept_bots: bool = False) -> Ticket | None:
    """Notes that the player is still waiting, seats whoever can be seated, and returns their ticket."""
    with transaction.atomic():
        lock("queue")
        now = timezone.now()
        Ticket.objects.filter(player=player).update(seen_at=now)
        ticket = Ticket.objects.filter(player=player).first()
        if ticket is None or ticket.table_id:
            return ticket
        parties = _ready_parties(ticket.preset)
        while four := find_four(parties):
            _seat(four, ticket.preset)
            parties = [party for party in parties if party not in four]
        mine = next((party for party in parties if player.pk in party.players), None)
        if accept_bots and mine and mine.waited >= BOTS_AFTER.total_seconds():
            _seat(gather(mine, parties), ticket.preset)
        ticket.refresh_from_db()
        return ticket


def waiting_for(preset: str, besides: int | None = None) -> int:
    return sum(len(party.players) for party in _ready_parties(preset) if besides not in party.players)


def _new_ticket(player: Player, **fields: object) -> Ticket:
    leave(player)
    queued_at = max(timezone.now(), queue_opens_at(player.pk) or timezone.now())
    return Ticket.objects.create(player=player, rating=rating_of(player.pk), queued_at=queued_at, **fields)


def _ready_parties(preset: str) -> list[Party]:
    now = timezone.now()
    by_party = defaultdict(list)
    ready = Ticket.objects.filter(
        preset=preset, table=None, queued_at__lte=now, seen_at__gt=now - STILL_WAITING
    )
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
