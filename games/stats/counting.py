"""Counts each finished match exactly once."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.core.locks import RESULTS, lock
from games.core.modes import mode_of
from games.models import Match

from .models import DECIDED, Career, Partnership, PlayerResult, Settlement
from .ratings import rate
from .results import read_results
from .weights import weight_of

log = logging.getLogger(__name__)


def count_finished(most: int | None = None) -> int:
    """Counts the finished matches that are not yet counted, oldest first, and returns how many."""
    waiting = Match.objects.filter(counted=False, finished_at__isnull=False).order_by("finished_at", "pk")
    done = 0
    while done != most and waiting.exists():
        with counting_alone():
            if (match := waiting.first()) is None:  # another process has just had it
                break
            try:
                with transaction.atomic():
                    Match.objects.filter(pk=match.pk).update(counted=True)
                    if mode_of(match).counts_in_stats:
                        count(_settle(match))
                done += 1
            except (KeyError, TypeError, ValueError):  # an unreadable log must not hold up the later ones
                log.exception("Match %s could not be counted", match.pk)
                waiting = waiting.exclude(pk=match.pk)
    return done


@contextmanager
def counting_alone() -> Iterator[None]:
    """One transaction, in which no other process changes a figure: ratings and streaks depend on order."""
    with transaction.atomic():
        lock(RESULTS)
        yield


def _settle(match: Match) -> Settlement:
    weight, among_friends = weight_of(match) if match.rated else 1, not (match.public or match.matchmade)
    return Settlement.objects.create(match=match, weight=weight, forgives_breaks=among_friends)


def count(settlement: Settlement) -> None:
    results = read_results(settlement, list(settlement.match.participants.all()))
    if settlement.match.rated:
        rate(settlement, results)
    for result in PlayerResult.objects.bulk_create(results):
        whose = {"player_id": result.player_id, "against_bots": result.against_bots}
        _add(result, Career, whose)
        if result.partner_id and result.outcome in DECIDED:
            _add(result, Partnership, {**whose, "partner_id": result.partner_id})


def _add(result: PlayerResult, model: type[Career | Partnership], key: dict[str, int]) -> None:
    tally = model.objects.filter(**key).first() or model(**key)
    tally.add(result)
    tally.save()
