"""Cups of every size, through results, absences and restarts. `CUPS=all` runs each size from 2 to 64."""

import os
import random
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from itertools import combinations

import pytest

from games.core.declined import Declined
from games.core.uptime import note_up
from games.cups import draw, entering, organising, running
from games.cups.bracket import all_play_all, first_round, knockout_rounds
from games.cups.models import AT_A_TABLE, MOST_PAIRS, Entrant, Stage, State
from games.models import Seat
from games.people.leaving import erase, leave_everything
from games.tables import seating
from games.tables.matches import close_table
from tests.support.tables import new_player

from .support import come, started_cup, wait, win

EVERY_SIZE = range(2, MOST_PAIRS + 1)


@pytest.mark.parametrize("size", EVERY_SIZE)
def test_everyone_is_in_the_first_round_once_and_no_tie_is_empty(size):
    ties = first_round(pairs := range(1, size + 1), knockout_rounds(size)[0])
    assert sorted(pair for tie in ties for pair in tie if pair) == list(pairs)
    assert all(any(tie) for tie in ties)


@pytest.mark.parametrize("size", range(2, 9))
def test_in_a_pool_all_play_all_and_nobody_twice_in_a_round(size):
    rounds = list(all_play_all(pairs := range(1, size + 1)))
    assert sorted(tuple(sorted(tie)) for ties in rounds for tie in ties) == list(combinations(pairs, 2))
    assert all(len({pair for tie in ties for pair in tie}) == 2 * len(ties) for ties in rounds)


def mishap(rng, cup, clock):
    tie = rng.choice(list(cup.ties.all()))
    entrant = rng.choice([*cup.entrants.all(), None])
    match rng.choice(["restart", "withdraw", "ban", "delete", "leave", "award", "hold", "close", "replace"]):
        case "restart":
            before = set(cup.ties.filter(state=State.CALLED))
            clock.shift(timedelta(hours=rng.choice([0.1, 5])))
            note_up()
            running.advance(cup.pk)
            assert not cup.ties.filter(
                pk__in=[tie.pk for tie in before], state__in=(State.WALKOVER, State.VOID)
            )
        case "withdraw" if entrant and not entrant.player.seats.filter(table__tie__state__in=AT_A_TABLE):
            entering.withdraw(cup.pk, entrant.player_id)
        case "ban" if entrant:
            leave_everything(entrant.player)
        case "delete" if entrant or cup.organiser:
            erase(rng.choice([one for one in (cup.organiser, entrant and entrant.player) if one]))
        case "leave" if tie.table:
            for player_id in list(tie.table.seats.exclude(player=None).values_list("player", flat=True))[::2]:
                seating.leave(tie.table_id, player_id)
        case "award":
            with suppress(Declined), running.changing(cup.pk) as locked:
                organising.award(locked, tie, rng.randrange(2))
        case "hold":
            with running.changing(cup.pk) as locked:
                running.hold(locked)
            wait(clock, cup, hours=25)  # and the organiser never comes back
        case "close" if tie.table:
            close_table(tie.table)
        case "replace" if tie.pair_0:
            entering.enter(cup.pk, (reserve := new_player()).pk)
            with suppress(Declined), running.changing(cup.pk) as locked:
                organising.replace(locked, tie.pair_0, rng.randrange(2), reserve.cup_entries.get())
    running.advance(cup.pk)


def check(cup):
    seated = Seat.objects.filter(table__tie__state__in=AT_A_TABLE).exclude(player=None)
    assert max(Counter(seated.values_list("player", flat=True)).values(), default=1) == 1
    pairs = [pair for tie in cup.ties.filter(state__in=AT_A_TABLE) for pair in tie.sides]
    assert len(pairs) == len(set(pairs))
    assert not Seat.objects.filter(table__match__isnull=False, table__match__finished_at=None).exclude(
        table__tie__state=State.PLAYING
    )


@pytest.mark.parametrize(
    "size", EVERY_SIZE if os.environ.get("CUPS") else [2, 3, 4, 5, 6, 7, 9, 12, 17, 33, 64]
)
def test_a_cup_ends_whatever_happens(clock, monkeypatch, size):
    monkeypatch.setattr(draw, "_random", rng := random.Random(size))
    monkeypatch.setattr(running, "randbelow", rng.randrange)
    cup = started_cup(
        2 * size - (size > 2 and rng.randrange(2)),
        pool_size=rng.choice([0, 3, 4] if size > 9 else [0, 3, 5, 8]) * (size < 33),
        best_of=rng.choice([1, 3]) if size < 12 else 1,
        final_best_of=rng.choice([1, 3, 5]),
        third_place=rng.random() < 0.5,
        allows_bots=rng.random() < 0.5,
    )
    for _turn in range(80):
        for tie in cup.ties.filter(state__in=AT_A_TABLE):
            tie.refresh_from_db()
            if tie.state == State.CALLED:
                come(tie, [seat for seat in range(4) if rng.random() < 0.85])
            if tie.state == State.PLAYING and rng.random() < 0.8 and not tie.table.match.finished_at:
                win(tie, rng.randrange(2))
        wait(clock, cup, minutes=rng.choice([1, 6]))
        if cup.stage == Stage.RUNNING and rng.random() < 0.7:
            mishap(rng, cup, clock)
        check(cup)
        cup.refresh_from_db()
        if cup.stage != Stage.RUNNING:
            break
    assert cup.stage == Stage.OVER
    final = cup.ties.filter(is_third=False).last()
    assert cup.champion_id == final.winner_id
    assert (cup.champion is None) == (final.state == State.VOID)
    assert cup.champion_id not in [tie.loser_id for tie in cup.ties.filter(pool=None) if tie.loser_id]
    assert (
        max(Counter(Entrant.objects.exclude(pair=None).values_list("pair", "place")).values(), default=1) == 1
    )
