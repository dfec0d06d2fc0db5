"""Entering a set, going from one deal to the next, and counting the result."""

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from engine.rules import MAJLIS
from games.core.days import DAY, today
from games.core.declined import Declined
from games.core.modes import modes
from games.core.stored import load_result
from games.models import Hand, Match, Table
from games.tables.locking import clear_seats, locked_table
from games.tables.matches import create_match
from games.tables.opening import open_table
from games.tables.setup import preferred_setup

from .drawing import DEALS, SEAT, draws_for
from .jobs import find_par
from .models import Deal, DealMatch, DealSet, Entry, Tally

MODE = "daily"
MOST_IN_A_CHALLENGE = 200


def entry_of(deal_set: DealSet, player: Player | None) -> Entry | None:
    """The one in play, or else the latest."""
    entries = player.entries.filter(deal_set=deal_set) if player else Entry.objects.none()
    if not deal_set.is_past:  # there is no practice yet
        entries = entries.filter(counts=True)
    return entries.order_by(F("finished_at").desc(nulls_first=True)).first()


def may_see_cards_of(deal_set: DealSet, player_id: int | None) -> bool:
    """Nobody may while they have a result to make there, even if the day has turned."""
    own = Entry.objects.filter(deal_set=deal_set, player=player_id or 0)
    if own.filter(counts=True, finished_at=None).exists() and still_counts(deal_set):
        return False
    return deal_set.is_past or own.exclude(finished_at=None).exists()


def still_counts(deal_set: DealSet) -> bool:
    """A set that was begun on its day may be finished during the next."""
    return deal_set.day is None or deal_set.day >= today() - DAY


def draw_deals(deal_set: DealSet) -> None:
    """Outside any transaction, since it takes a moment. Two at once draw the same."""
    if not deal_set.deals.exists():
        draws = enumerate(draws_for(deal_set.seed), 1)
        deals = [Deal(deal_set=deal_set, number=number, draw=draw) for number, draw in draws]
        Deal.objects.bulk_create(deals, ignore_conflicts=True)


@transaction.atomic
def play(deal_set: DealSet, player_id: int, *, again: bool = False) -> Table | None:
    """The table with the player's present deal on it, or None once they have played all four."""
    player = Player.objects.select_for_update(no_key=True).get(pk=player_id)
    entry = entry_of(deal_set, player)
    if entry is None or (again and entry.finished_at and deal_set.is_past):
        if deal_set.day is None and deal_set.entries.count() >= MOST_IN_A_CHALLENGE:
            raise Declined(_("This challenge is full. Start one of your own."))
        entry = player.entries.create(deal_set=deal_set, counts=not deal_set.is_past)
    if deal_set.deals.filter(par=None).exists() and not _is_queued(deal_set):
        find_par.enqueue(deal_set.pk)
    entry = settle(entry.pk)
    return None if entry.finished_at else _lay_table(entry)


def next_deal(table_id: int, player_id: int | None, argument: str) -> None:
    if player_id and (deal_set := DealSet.objects.filter(entries__matches__match__table=table_id).first()):
        play(deal_set, player_id)


@transaction.atomic
def settle(entry_id: int) -> Entry:
    """Brings an entry up to its log. It is safe to repeat, and is, since a match's signal can be lost."""
    entry = Entry.objects.select_for_update().get(pk=entry_id)
    if entry.finished_at:
        return entry
    hands = Hand.objects.filter(match__of_set__entry=entry, result__isnull=False)
    points = [load_result(hand.result).points for hand in hands.order_by("match__of_set__deal__number")]
    entry.margins = [each[SEAT] - each[1 - SEAT] for each in points]
    entry.total = sum(entry.margins)
    if len(points) == DEALS:
        entry.finished_at, entry.counts = timezone.now(), entry.counts and still_counts(entry.deal_set)
        entry.is_listed = entry.counts and entry.player.user_id is not None
        tally(entry, +1)
    entry.save()
    return entry


def tally(entry: Entry, change: int) -> None:
    if entry.counts and entry.finished_at:
        for number, margin in enumerate([entry.total, *entry.margins]):
            row, _new = Tally.objects.get_or_create(
                deal_set_id=entry.deal_set_id, number=number, margin=margin
            )
            Tally.objects.filter(pk=row.pk).update(entries=F("entries") + change)


def _is_queued(deal_set: DealSet) -> bool:
    job = find_par.queued(deal_set.pk)
    return job is not None and not job.has_failed


def _lay_table(entry: Entry) -> Table:
    latest = Match.objects.filter(of_set__entry=entry).order_by("of_set__deal__number").last()
    table = latest and Table.objects.filter(mode=MODE, seats__player=entry.player_id, match=latest).first()
    if table is None:
        setup = preferred_setup(entry.player)
        table = open_table(
            type(modes[MODE]), {SEAT: entry.player_id}, rules=MAJLIS, speed=setup.get("speed", "normal")
        )
    with locked_table(table.pk) as table:
        if latest and entry.matches.count() > len(entry.margins):
            _take_up(table, latest)
        else:
            _deal(table, entry)
    return table


def _take_up(table: Table, match: Match) -> None:
    """A deal that was left or conceded goes on from where it stopped, so that neither is a second try."""
    if match.table_id != table.pk or match.conceded:
        Match.objects.filter(pk=match.pk).update(table=table, finished_at=None, winner=None, conceded=False)
        match.participants.update(left_at_seq=None)
    table.match = match
    clear_seats(table)


def _deal(table: Table, entry: Entry) -> None:
    deal = entry.deal_set.deals.get(number=entry.next_number)
    match, dealt = create_match(table), deal.dealt().deal
    DealMatch.objects.create(match=match, deal=deal, entry=entry)
    Hand.objects.create(match=match, number=1, dealer=dealt.dealer, deck=" ".join(dealt.deck), first_seq=0)
