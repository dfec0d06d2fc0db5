"""Seats those who wait. The queue is read with no lock, and a table's tickets again once they are locked."""

from collections import defaultdict
from collections.abc import Set
from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.slugs import new_slug
from engine.rules import PRESETS
from games.core import online
from games.core.locks import try_lock
from games.models import Participant
from games.play.modes import Casual
from games.push.jobs import notify
from games.push.kinds import Kind, register_kind
from games.tables.matches import begin_match
from games.tables.opening import open_table

from .locking import in_queue, locked, not_being_seated, ticket_lock
from .models import Ticket
from .modes import Quick
from .pairing import Party, fours, gather, split
from .waiting import STILL_WAITING, parties_of, players_of, ready_tickets, whole_parties

BOTS_AFTER = timedelta(seconds=15)
TO_ANSWER = timedelta(seconds=30)
FOUND = register_kind(
    Kind("found", _("A quick match is found"), _("Your quick match is ready."), TO_ANSWER.seconds)
)


def match(preset: str, players: Set[int]) -> None:
    """Pairs the whole queue, and seats or asks the fours that these players are in.

    The rest is left to their own polls, or every poll would go for the same four.
    """
    _settle_offers(preset, players)
    while players and (four := _four_with(players, ready := ready_tickets(preset))):
        with in_queue():
            if not try_lock(*map(ticket_lock, _members(four))):
                continue
            tickets = locked(ready.filter(player__in=_members(four)))
            if not _are_unchanged(four, tickets):
                continue
            if any(ticket.in_background for ticket in tickets):
                _offer(tickets)
            else:
                _seat(four, preset)
        players -= _members(four)


def start_with_bots(player: Player, preset: str) -> None:
    while True:
        there = parties_of(ready := ready_tickets(preset).filter(in_background=False))
        mine = next((party for party in there if player.pk in party.players), None)
        if mine is None or mine.waited < BOTS_AFTER.total_seconds():
            return
        company = gather(mine, there)
        with in_queue():
            if _are_unchanged(company, locked(ready.filter(player__in=_members(company)))):
                _seat(company, preset)
                return


def _four_with(players: Set[int], ready: QuerySet[Ticket]) -> list[Party] | None:
    if len(tickets := list(ready)) < 4 or len(tickets := not_being_seated(tickets)) < 4:
        return None
    return next((four for four in fours(parties_of(tickets)) if players & _members(four)), None)


def _members(parties: list[Party]) -> set[int]:
    return {player for party in parties for player in party.players}


def _are_unchanged(parties: list[Party], tickets: list[Ticket]) -> bool:
    return {party.players for party in parties} == set(map(players_of, whole_parties(tickets)))


def _offer(four: list[Ticket]) -> None:
    Ticket.objects.filter(player__in=players_of(four)).update(offer=new_slug(), offered_at=timezone.now())
    online.alert(players_of(four))
    for ticket in four:
        if ticket.in_background:
            notify(ticket.player_id, FOUND, reverse("quick_match"))


def _settle_offers(preset: str, players: Set[int]) -> None:
    """Whoever does not answer leaves the queue. The others keep their places in it."""
    asked, offers = Ticket.objects.filter(preset=preset, table=None).exclude(offer=""), defaultdict(list)
    for ticket in asked.filter(offer__in=asked.filter(player__in=players).values("offer")):
        offers[ticket.offer].append(ticket)
    for offer in [offer for offer, four in offers.items() if _have_come(four) or _has_lapsed(four)]:
        with in_queue():
            four = locked(tickets := asked.filter(offer=offer))
            if _have_come(four):
                _seat(parties_of(four), preset)
            elif _has_lapsed(four):
                if len(four) == 4:
                    tickets.filter(in_background=True).delete()
                tickets.update(offer="", offered_at=None)
                online.alert(players_of(four))


def _have_come(four: list[Ticket]) -> bool:
    since = timezone.now() - STILL_WAITING
    here = [ticket for ticket in four if ticket.seen_at > since and not ticket.in_background]
    return sum(map(len, whole_parties(here))) == 4


def _has_lapsed(four: list[Ticket]) -> bool:
    since = timezone.now() - TO_ANSWER
    return len(four) < 4 or any(ticket.offered_at and ticket.offered_at < since for ticket in four)


def _seat(parties: list[Party], preset: str) -> None:
    teams = split(parties)
    sitters = {team + 2 * place: player for team in (0, 1) for place, player in enumerate(teams[team])}
    has_company = len(sitters) > 1
    table = open_table(Quick if has_company else Casual, sitters, rules=PRESETS[preset], public=has_company)
    begin_match(table)
    pairs = [player for party in parties if len(party.players) == 2 for player in party.players]
    Participant.objects.filter(match=table.match, player__in=pairs).update(chose_partner=True)
    Ticket.objects.filter(player__in=sitters.values()).update(table=table)
