"""A table in each phase of a match, at its most crowded, as seat 0 sees it."""

import random

from django.urls import reverse
from django.utils import timezone

from engine.rules import MAJLIS
from games.groups.models import Group
from games.models import Table
from tests.support.tables import is_over, play_until, started_table, waiting_table

from .positions import DECK, EVERYONE, FIRST_TRICK, HOKM, dealt


def bidding():
    """The longest row of calls: the second round, for the fourth to speak."""
    passes = "1 pass, 2 pass, 3 pass, 0 pass, 1 pass, 2 pass, 3 pass"
    return started_table(EVERYONE, clock=60, deck=DECK, dealer=0, moves=passes)


def doubling():
    moves = "0 pass, 1 hokm, 2 pass, 3 pass, 0 pass, 1 hokm:H, 2 pass"
    return dealt(moves, rules=MAJLIS)


def playing():
    return dealt(f"{HOKM}, {FIRST_TRICK}, 0 7D, 1 KD, 2 AD, 3 8D, 2 QS, 3 9S")


def score_sheet():
    table = dealt(HOKM)
    play_until(table, lambda state: state.hand.result)
    return table


def paused():
    table = dealt(HOKM)
    Table.objects.filter(pk=table.pk).update(paused_at=timezone.now())
    return table


def result():
    table = dealt()
    play_until(table, is_over, random.Random(1))
    return table


def lobby_and_stats():
    """The addresses of the pages around the table, each with something on it."""
    Table.objects.filter(pk=waiting_table((0, 1)).pk).update(public=True)
    table = dealt()
    group = Group.objects.create(name="سهرة الخميس", rules=table.rules, clock=30)
    group.matches.create(match=table.match)
    play_until(table, is_over, random.Random(1))
    lists = [
        reverse(name)
        for name in ("lobby", "leaderboard", "new_group", "daily", "puzzles", "learn", "friends")
    ]
    return [*lists, reverse("profile", args=[table.host.slug]), reverse("standings", args=[group.slug])]


PHASES = [bidding, doubling, playing, score_sheet, paused, result]
