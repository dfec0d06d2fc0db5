"""Holds the database to what the clients were told, and its parts to each other."""

from collections import Counter
from collections.abc import Iterator

from engine.fair import verify
from engine.record import replay
from engine.rules import Card, Hand
from games.core.finished import FinishedMatch, load_finished
from games.core.modes import mode_of
from games.core.stored import load_rules
from games.models import MadeBy, Match
from games.play.records import record_of
from games.stats.counting import count_finished
from games.stats.models import Career, Partnership, PlayerResult, Rating, Settlement
from games.stats.recounting import rebuild

from .audit_cups import faults_in_cups
from .audit_daily import faults_in_daily
from .ledger import Ledger


def faults_in(ledger: Ledger, played: Counter[str]) -> Iterator[str]:
    """It counts in `played` what it has looked at."""
    unchecked = dict(ledger.acknowledged)
    for match in Match.objects.order_by("pk"):
        finished = load_finished(match)
        faults = *_in_moves(finished, unchecked), *_in_record(finished), *_in_what_was_sent(finished, ledger)
        yield from (f"match {match.pk} {fault}" for fault in faults)
        played["free-play matches" if load_rules(match.rules).free_play else f"{match.mode} matches"] += 1
        calls = [hand.result.qayd for hand in finished.hands if hand.result and hand.result.qayd]
        played.update("right Qayds" if qayd.foul else "wrong Qayds" for qayd in calls)
    yield from (f"move {place} was acknowledged, and is not stored" for place in unchecked)
    yield from _in_stats()
    yield from faults_in_cups(ledger.cups)
    yield from faults_in_daily(ledger.daily_players)


def _in_moves(finished: FinishedMatch, acknowledged: dict[tuple[int, int], tuple[int, str]]) -> Iterator[str]:
    """Crosses off those that it finds."""
    stored = list(finished.match.moves.values_list("seq", "player", "token", "made_by"))
    if [seq for seq, *_move in stored] != list(range(len(stored))):
        yield "has a gap or a double in its moves"
    for seq, player, token, made_by in stored:
        told = acknowledged.pop((finished.match.pk, seq), (player, token))
        # A bot that covered for a long absence may have moved first, or a Qayd, and the client saw that.
        is_overtaken = made_by != MadeBy.PERSON or (token.startswith("qayd") and player != told[0])
        if told != (player, token) and not is_overtaken:
            yield f"acknowledged move {seq} as {told}, and stored it as {player, token}"


def _in_record(finished: FinishedMatch) -> Iterator[str]:
    match = finished.match
    if match.winner is None:
        yield "did not finish"
        return
    record, mode = record_of(finished), mode_of(match)
    game = replay(record).match
    winner = game.winner if mode.target else mode.early_winner(game)
    if (game.score, winner) != ((match.score_0, match.score_1), match.winner):
        yield "does not replay to its stored score"
    if mode.has_proof:
        verify(record)


def _in_what_was_sent(finished: FinishedMatch, ledger: Ledger) -> Iterator[str]:
    match = finished.match.pk
    for person in finished.people:
        if (match, person.player_id) not in ledger.results and finished.match.mode != "cup":
            yield f"never showed seat {person.seat} its result"  # a series does not wait for those away
        if early := ledger.sent.get((match, 0, person.player_id)):
            yield f"sent seat {person.seat} {sorted(early)} before its first deal"
    for hand in finished.hands:
        known = {
            seq: (position.held, _face_up(position))
            for seq, position in enumerate(hand.positions(), hand.first_seq)
        }
        for person in finished.people:
            for card, seq in ledger.sent.get((match, hand.number, person.player_id), {}).items():
                held, face_up = known[seq]
                if card not in held[person.seat] and card not in face_up:
                    yield f"sent seat {person.seat} the hidden {card} at move {seq}"


def _face_up(hand: Hand) -> set[Card]:
    """What all may know. It does without `seat_view`, which is part of what is checked."""
    cards = {hand.deal.face_up, *(move for _seat, move in hand.moves)}
    if hand.projects and hand.tricks:
        cards.update(*(project.cards for counted in hand.projects.counted for project in counted))
    if hand.claimer is not None:
        cards.update(*hand.held)
    if hand.result and hand.result.qayd:
        cards.update(hand.result.qayd.held)
    return cards


def _in_stats() -> Iterator[str]:
    count_finished()  # as its job would, for a match whose process died as it ended
    due = [match for match in Match.objects.exclude(winner=None) if mode_of(match).counts_in_stats]
    if sorted(Settlement.objects.values_list("match", flat=True)) != sorted(match.pk for match in due):
        yield "a match was not counted exactly once"
    seated = Match.objects.exclude(settlement=None).values_list("participants__player", flat=True)
    if Counter(PlayerResult.objects.values_list("player", flat=True)) != Counter(seated):
        yield "a player's history does not have each of their matches once"
    if Counter(dict(Rating.objects.values_list("pk", "matches"))) != Counter(seated.filter(rated=True)):
        yield "a rating was not applied exactly once"
    before = _figures()
    rebuild()
    yield from (
        f"the {name} differ from the log's" for name, now in _figures().items() if now != before[name]
    )


def _figures() -> dict[str, set[object]]:
    tally = "player", "against_bots", "matches", "wins"
    return {
        "ratings": set(Rating.objects.values_list("pk", "matches", "points")),
        "careers": set(Career.objects.values_list(*tally, "streak", "best_streak")),
        "partnerships": set(Partnership.objects.values_list(*tally, "partner")),
    }
