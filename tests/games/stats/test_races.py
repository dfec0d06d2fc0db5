import random

import pytest
from django.utils import timezone

from games.core.signals import match_finished
from games.models import Match
from games.people.leaving import erase
from games.people.merging import merge
from games.stats.counting import count_finished, count_in_turn
from games.stats.models import Career, Settlement
from games.stats.recounting import rebuild
from tests.support.tables import new_player
from tests.support.together import on_postgresql, overtaking, together, uncommitted

from .logs import bought, career, every_figure, four, log_match, registered

pytestmark = pytest.mark.django_db(transaction=True)


def finish(match):
    Match.objects.filter(pk=match.pk).update(finished_at=timezone.now())
    match_finished.send(None, match_id=match.pk)


@on_postgresql
def test_a_match_is_counted_while_another_is_still_being_counted():
    first, second = (log_match(four(registered), rated=True) for _ in range(2))
    with uncommitted(count_in_turn, first.pk):
        count_in_turn(second.pk)
        assert Settlement.objects.get().match == second
    assert Settlement.objects.count() == 2


@on_postgresql
def test_a_match_waits_for_one_with_a_player_in_common():
    players = four()
    earlier = log_match(players, finished_at=(now := timezone.now()))
    later = log_match([players[0], *four()[1:]], finished_at=now)
    overtaking((count_in_turn, earlier.pk), (count_in_turn, later.pk))
    assert career(players[0]).streak == 2


@on_postgresql
@pytest.mark.parametrize("order", [1, -1])
def test_a_merge_and_the_count_of_the_guests_match_take_turns(order):
    players, account = four(), registered()
    match = log_match(players)
    overtaking(*[(count_in_turn, match.pk), (merge, players[0], account)][::order])
    assert (career(account).wins, Career.objects.count()) == (1, 4)


@on_postgresql
@pytest.mark.parametrize("order", [1, -1])
def test_a_deletion_and_the_count_of_their_match_take_turns(order):
    players = four(registered)
    match = log_match(players, rated=True)
    overtaking(*[(count_in_turn, match.pk), (erase, players[0])][::order])
    assert {one.player for one in Career.objects.all()} == set(players[1:])


def test_matches_that_end_at_once_give_the_figures_of_a_rebuild():
    rng, accounts, guest = random.Random(1), [registered() for _ in range(12)], new_player()
    running = {"finished_at": None, "results": [bought("sun", 0, 0)]}
    matches = [log_match(rng.sample(accounts, 4), rng.randrange(2), rated=True, **running) for _ in range(10)]
    matches.append(log_match([guest, *accounts[1:4]], **running))
    others = [(count_finished,), (merge, guest, accounts[0]), (erase, accounts[-1])]
    together(*others, *((finish, match) for match in matches))
    count_finished()
    as_counted = every_figure()
    assert rebuild() == len(matches)
    assert every_figure() == as_counted
