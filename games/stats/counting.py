"""Counts each finished match exactly once. Matches with no player in common are counted at the same time."""

import logging

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from games.core.locks import RESULTS, lock, lock_figures
from games.core.modes import mode_of
from games.models import Match, Participant

from .models import DECIDED, Career, Partnership, PlayerResult, Settlement
from .ratings import rate
from .results import read_results
from .signals import match_rated
from .tallies import add_to
from .weights import weight_of

log = logging.getLogger(__name__)

#: The most that the live game's thread counts as a match ends. A backlog is left to the job.
AT_A_FINISH = 3


def count_in_turn(match_id: int) -> None:
    """Counts a match that has just ended, unless one of its players has an earlier one waiting."""
    if (match := _waiting().filter(pk=match_id).first()) is None:
        return
    theirs = Participant.objects.filter(match=OuterRef("pk"), player__in=match.participants.values("player"))
    if _waiting().filter(Exists(theirs), finished_at__lt=match.finished_at).exists():
        count_finished(AT_A_FINISH)
    else:
        _count_once(match)


def count_finished(most: int | None = None) -> int:
    """Counts the finished matches that are not yet counted, oldest first, and returns how many."""
    waiting, done = _waiting(), 0
    while done != most and (match := waiting.first()):
        if _count_once(match):
            done += 1
        else:
            waiting = waiting.exclude(pk=match.pk)
    return done


def _waiting() -> QuerySet[Match]:
    return Match.objects.filter(counted=False, finished_at__isnull=False).order_by("finished_at", "pk")


def _count_once(match: Match) -> bool:
    try:
        with transaction.atomic():
            if not Match.objects.filter(pk=match.pk, counted=False).update(counted=True):
                return False  # another process has just had it
            if mode_of(match).counts_in_stats:
                lock(RESULTS, shared=True)
                lock_figures(*match.participants.exclude(player=None).values_list("player", flat=True))
                count(_settle(match))
    except (KeyError, TypeError, ValueError):  # an unreadable log must not hold up the later ones
        log.exception("Match %s could not be counted", match.pk)
        return False
    if match.rated:
        transaction.on_commit(lambda: match_rated.send(None, match_id=match.pk), robust=True)
    return True


def _settle(match: Match) -> Settlement:
    """Its key is drawn while the players are locked, so it gives the order of each player's matches."""
    weight, among_friends = weight_of(match) if match.rated else 1, not (match.public or match.matchmade)
    return Settlement.objects.create(match=match, weight=weight, forgives_breaks=among_friends)


def count(settlement: Settlement) -> None:
    results = read_results(settlement, list(settlement.match.participants.all()))
    if settlement.match.rated:
        rate(settlement, results)
    PlayerResult.objects.bulk_create(results)
    add_to(Career, results)
    add_to(Partnership, [result for result in results if result.partner_id and result.outcome in DECIDED])
