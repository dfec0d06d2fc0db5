"""Starting a match, dealing its hands, and ending it."""

import time

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.rules import Seat, Team
from games.core.announce import announce_on_commit, table_group
from games.core.chains import Chain
from games.core.declined import Declined
from games.core.loading import load_table
from games.core.modes import mode_of
from games.core.news import Changed, ChangedBeside
from games.core.places import anyone_starts_at
from games.core.signals import announce_finish
from games.core.stored import load_rules
from games.models import Hand, Match, Participant, Stage, Table

from .locking import NEW_HAND, clear_seats, locked_table, require_host
from .shuffling import expects_pages, open_shuffle


def start(table_id: int, player_id: int | None, away: frozenset[int] = frozenset()) -> None:
    """Bots take the empty seats, and play for those who are away."""
    with locked_table(table_id) as table:
        if player_id != table.host_id and not _may_start_without_host(table, player_id):
            require_host(table, player_id)
        if table.match_id:
            raise Declined(_("The match has already started."))
        mode_of(table).between_matches(table, away)
        table.seats.filter(player__in=away).update(covered=True)
        if not table.seats.filter(player__isnull=False, covered=False).exists():
            raise Declined(_("Nobody is at the table to play."))
        begin_match(table)


def _may_start_without_host(table: Table, player_id: int | None) -> bool:
    info = load_table(table.pk).table
    return info.seat_of(player_id) is not None and time.time() >= anyone_starts_at(info)


def begin_match(table: Table) -> None:
    """The first deal waits for the browsers' randomness, if there are any to give it."""
    has_proof, waits = mode_of(table).has_proof, expects_pages(table)
    match = create_match(table)
    if has_proof:
        open_shuffle(table, first_hand=1)
    if not (has_proof and waits):
        first = match.participants.values_list("seat", flat=True)[0]
        _deal(match, number=1, dealer=(first - 1) % 4, first_seq=0)


def create_match(table: Table) -> Match:
    """A match with no hand yet, among those who are there. Someone away joins it if they come back."""
    mode = mode_of(table)
    table.match = match = Match.objects.create(
        table=table,
        mode=table.mode,
        rules=table.rules,
        public=table.public,
        earned_level=table.level,
        matchmade=mode.is_matchmade,
        rated=mode.is_rated(table) and not load_rules(table.rules).free_play,
    )
    people = table.seats.filter(player__isnull=False, covered=False).values_list("number", "player")
    Participant.objects.bulk_create(
        Participant(match=match, seat=n, player_id=player) for n, player in people
    )
    table.paused_at = None
    table.save()
    clear_seats(table)
    mode.match_began(table, match)
    return match


def deal_next(table_id: int, match_id: int, number: int, dealer: Seat, first_seq: int) -> None:
    """Deals hand `number`, or opens a new shuffle if the last one's keys have run out."""
    with locked_table(table_id) as table:
        if match := _due_a_deal(table, match_id, number):
            latest = match.shuffles.last()
            if latest and number > Chain.of(latest).last_hand:
                open_shuffle(table, number)
            elif not latest or latest.stage == Stage.DEALT:
                _deal(match, number, dealer, first_seq)
            table.seats.update(**NEW_HAND)


def end_shuffle(table_id: int, match_id: int, number: int, dealer: Seat, first_seq: int) -> None:
    """Deals hand `number` from the contributions that have come."""
    with locked_table(table_id) as table:
        match = _due_a_deal(table, match_id, number)
        if match and match.shuffles.filter(first_hand=number).exists():
            _deal(match, number, dealer, first_seq)
            if number > 1:
                table.seats.update(**NEW_HAND)


def concede(match: Match, team: Team) -> None:
    _cut_short(match, winner=1 - team, conceded=True)


def abandon(table: Table) -> None:
    if table.match:
        _cut_short(table.match)


def close_table(table: Table) -> None:
    """Deletes a table, inside a transaction that has it locked. A match still running there is abandoned."""
    abandon(table)
    table_id, version = table.pk, table.version
    for other_id in mode_of(table).tables_beside(table):
        announce_on_commit(table_group(other_id), ChangedBeside())
    table.delete()
    announce_on_commit(table_group(table_id), Changed(version + 1))


def _cut_short(match: Match, **outcome: object) -> None:
    unfinished = Match.objects.filter(pk=match.pk, finished_at=None)  # a last card may have just ended it
    if unfinished.update(finished_at=timezone.now(), **outcome):
        if not match.hands.exists():  # it ended in its first shuffle, and a finished match always has a hand
            _deal(match, number=1, dealer=0, first_seq=0)
        match.participants.filter(
            first_seq__gt=0, first_seq=match.moves.count()
        ).delete()  # they never played
        announce_finish(match.pk)


def _due_a_deal(table: Table, match_id: int, number: int) -> Match | None:
    """None if another process has dealt the hand, or the match has ended meanwhile."""
    match = table.match
    due = match and match.pk == match_id and not match.finished_at and match.hands.count() == number - 1
    return match if due else None


def _deal(match: Match, number: int, dealer: Seat, first_seq: int) -> None:
    """Where the match has a shuffle, that gives the deck, and the first hand's dealer too."""
    if stored := match.shuffles.last():
        chain = Chain.of(stored)
        shuffle, key = chain.shuffle, chain.key(number)
        deck = " ".join(shuffle.deck(key))
        dealer = shuffle.first_dealer(key) if number == 1 else dealer
        if stored.stage != Stage.DEALT:
            match.shuffles.update(stage=Stage.DEALT)
    else:
        deck = " ".join(mode_of(match).deck(match, number))
    Hand.objects.create(match=match, number=number, dealer=dealer, deck=deck, first_seq=first_seq)
