"""Counts each finished match exactly once."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.leases import lock
from games.models import DECIDED, Career, Match, Partnership, Settlement, Showing

from .ratings import rate
from .showings import read_showings

log = logging.getLogger(__name__)

#: The most that the live game's thread counts as a match ends. A backlog is left to the chores.
AT_A_FINISH = 3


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
                    if not match.practice:
                        count(Settlement.objects.create(match=match))
                done += 1
            except (KeyError, TypeError, ValueError):  # an unreadable log must not hold up the later ones
                log.exception("Match %s could not be counted", match.pk)
                waiting = waiting.exclude(pk=match.pk)
    return done


def count_at_a_finish(**signal: object) -> None:
    count_finished(AT_A_FINISH)


@contextmanager
def counting_alone() -> Iterator[None]:
    """One transaction, in which no other process changes a figure: ratings and streaks depend on order."""
    with transaction.atomic():
        lock("stats")
        yield


def count(settlement: Settlement) -> None:
    showings = read_showings(settlement, list(settlement.match.participants.all()))
    if settlement.match.rated:
        rate(settlement, showings)
    for showing in Showing.objects.bulk_create(showings):
        whose = {"player_id": showing.player_id, "against_bots": showing.against_bots}
        _add(showing, Career, whose)
        if showing.partner_id and showing.outcome in DECIDED:
            _add(showing, Partnership, {**whose, "partner_id": showing.partner_id})


def _add(showing: Showing, model: type[Career | Partnership], key: dict[str, int]) -> None:
    tally = model.objects.filter(**key).first() or model(**key)
    tally.add(showing)
    tally.save()
