from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Match
from games.stats.counting import count_finished
from games.stats.walkouts import queue_opens_at
from tests.support.tables import new_player

from .logs import counted, four, log_match, missed

pytestmark = pytest.mark.django_db


def walk_out(players, **fields):
    return counted(players, left={0: 1}, turns=missed(1, 1), **{"matchmade": True, **fields})


def test_the_delay_grows_by_steps_and_one_slip_is_free():
    players, now, delays = four(), timezone.now(), []
    for _ in range(5):
        walk_out(players, finished_at=now)
        opens_at = queue_opens_at(players[0].pk)
        delays.append(opens_at and (opens_at - now) / timedelta(minutes=1))
    assert delays == [None, 5, 15, 60, 60]
    assert queue_opens_at(players[2].pk) is None


def test_a_delay_runs_out():
    players = four()
    for _ in range(2):
        walk_out(players, finished_at=timezone.now() - timedelta(minutes=6))
    assert queue_opens_at(players[0].pk) is None


def test_yesterday_is_forgotten():
    players = four()
    walk_out(players, finished_at=timezone.now() - timedelta(hours=25))
    walk_out(players)
    assert queue_opens_at(players[0].pk) is None


def test_leaving_friends_or_only_bots_delays_nothing():
    players = four()
    for _ in range(2):
        walk_out(players, matchmade=False)
        walk_out([players[0], None, None, None])
        walk_out([players[0], None, None, None], finished_at=None)
    assert queue_opens_at(players[0].pk) is None


def test_letting_a_bot_play_on_is_a_walkout():
    players = four()
    for _ in range(2):
        match = counted(players, matchmade=True, turns=missed(0, 40))
    assert queue_opens_at(players[0].pk) == match.finished_at + timedelta(minutes=5)


def test_the_delay_starts_on_leaving_and_not_again_when_the_match_ends():
    me = new_player()
    for _ in range(2):
        log_match([me, *four()[1:]], matchmade=True, left={0: 1}, turns=missed(1, 1), finished_at=None)
    opens_at = queue_opens_at(me.pk)
    assert opens_at is not None

    Match.objects.update(finished_at=timezone.now() + timedelta(minutes=2))
    count_finished()
    assert queue_opens_at(me.pk) == opens_at
