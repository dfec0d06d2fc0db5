"""Sets rated matches up, and afterwards holds the database to what the clients were told."""

from collections.abc import Iterator

from django.core.management import call_command
from django.db import transaction

from accounts.models import Player, User
from accounts.slugs import new_slug
from engine.fair import verify
from engine.record import replay
from engine.rules import CLASSIC, MAJLIS, SEATS
from games.core.finished import load_finished
from games.lobby.modes import Quick
from games.models import Match, Move
from games.play.records import record_of
from games.stats.counting import count_finished
from games.stats.models import Rating
from games.tables.locking import locked_table
from games.tables.matches import begin_match
from tests.support.tables import player_at, session_key, waiting_table

from .phones import Ledger


@transaction.atomic
def rated_table(number: int) -> tuple[str, list[str]]:
    """A socket's path, and four cookies."""
    table = waiting_table(SEATS, MAJLIS if number % 2 else CLASSIC)
    for seat in SEATS:
        Player.objects.filter(pk=player_at(table, seat).pk).update(user=User.objects.create_user(new_slug()))
    with locked_table(table.pk) as locked:
        locked.mode = Quick.name
        begin_match(locked)
    cookies = [f"sessionid={session_key(player_at(table, seat))}" for seat in SEATS]
    return f"/t/{table.slug}/socket/?language=en", cookies


def faults_in(ledger: Ledger) -> Iterator[str]:
    stored = {
        row[:2]: row[2:] for row in Move.objects.values_list("match", "seq", "seat", "token", "made_by")
    }
    for place, move in ledger.acknowledged.items():
        # A bot that covered for a long absence may have moved first, and the client saw that.
        if place not in stored or (stored[place][:2] != move and stored[place][2] == "person"):
            yield f"move {place} was acknowledged as {move}, and is stored as {stored.get(place)}"
    for match in Match.objects.all():
        yield from (f"match {match.pk} {fault}" for fault in _faults_of(match))

    count_finished()  # as its job would, for a match whose process died as it ended
    ratings = list(Rating.objects.order_by("pk").values_list("pk", "matches", "points"))
    if [matches for _, matches, _ in ratings] != [1] * Player.objects.count():
        yield "a rating was not applied exactly once"
    call_command("rebuild_stats", verbosity=0)
    if ratings != list(Rating.objects.order_by("pk").values_list("pk", "matches", "points")):
        yield "the ratings differ from those that the log gives"


def _faults_of(match: Match) -> Iterator[str]:
    seqs = list(match.moves.values_list("seq", flat=True))
    if seqs != list(range(len(seqs))):
        yield "has a gap or a double in its moves"
    if match.winner is None:
        yield "did not finish"
        return
    record = record_of(load_finished(match))
    replayed = replay(record).match
    if (replayed.score, replayed.winner) != ((match.score_0, match.score_1), match.winner):
        yield "does not replay to its stored score"
    verify(record)
