import random
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest import mock

import pytest
from django.db import connection
from django.utils import timezone

from engine.rules import Result
from games.core.signals import match_finished
from games.core.stored import load_result
from games.models import Match
from games.stats.counting import AT_A_FINISH, count_finished
from games.stats.models import Career, Partnership, Settlement
from tests.support.tables import is_over, new_player, play_until, player_at, started_table

from .logs import HAND_MOVES, bought, career, counted, every_figure, four, log_match, missed, play_feats

pytestmark = pytest.mark.django_db


def test_a_match_played_at_a_table_is_counted_as_it_ends(django_capture_on_commit_callbacks):
    table = started_table(people=(0, 1, 2, 3))
    play_until(table, lambda state: state.progress.score != (0, 0), random.Random(1))
    with django_capture_on_commit_callbacks(execute=True):
        play_until(table, is_over, random.Random(2))

    careers = [career(player_at(table, seat)) for seat in range(4)]
    played = [hand for hand in table.match.hands.all() if load_result(hand.result).takings]
    buys = [
        n for one in careers for feat, n in one.feats.items() if feat.startswith(("sun", "hokm", "ashkal"))
    ]
    assert [one.matches for one in careers] == [1, 1, 1, 1]
    assert sum(buys) == len(played)


def test_buys_are_the_buyers_and_projects_and_kaboots_the_teams():
    players = four()
    results = [
        bought("sun", 0, winner=0, projects=(("sira", "sira", "400"), ())),
        bought("hokm", 0, winner=1, kaboot=1, baloot=0),
        Result("passed"),
        bought("ashkal", 2, winner=0),
    ]
    counted(players, results=results)
    team = {"sira": 2, "400": 1, "baloot": 1, "kaboot:lost": 1}
    assert play_feats(players[0]) == {"sun:made": 1, "hokm:lost": 1, **team}
    assert play_feats(players[2]) == {"ashkal:made": 1, **team}
    assert play_feats(players[1]) == {"kaboot:made": 1}


def test_a_hand_belongs_to_whoever_was_dealt_it():
    players, newcomer = four(), new_player()
    results = [bought("sun", 0, 0), bought("hokm", 0, 0), bought("ashkal", 0, 0)]
    counted(players, results=results, left={0: 5}, joined=[(0, newcomer, HAND_MOVES + 1)])
    assert play_feats(players[0]) == {"sun:made": 1}
    assert play_feats(newcomer) == {"ashkal:made": 1}


def test_a_streak_survives_a_match_that_does_not_count():
    players = four()
    for winner in (0, 0, 0, 1, 0):
        counted(players, winner)
    counted(players, 1, turns=missed(2, 30))
    counted(players, None)
    counted(players, 0)
    mine = career(players[0])
    assert (mine.matches, mine.wins, mine.streak, mine.best_streak) == (6, 5, 2, 3)


def test_matches_against_bots_are_counted_apart():
    me, rival, partner, _ = four()
    counted([me, None, partner, None])
    counted([me, rival, None, None], winner=1)
    assert (career(me, against_bots=True).matches, career(me, against_bots=True).wins) == (1, 1)
    assert (career(me).matches, career(me).wins) == (1, 0)
    assert list(Partnership.objects.filter(player=me).values_list("partner", "against_bots")) == [
        (partner.pk, True)
    ]


def test_matches_are_counted_once_in_order_of_finishing():
    players, now = four(), timezone.now()
    later = log_match(players, finished_at=now)
    earlier = log_match(players, finished_at=now - timedelta(minutes=1))
    log_match(players, winner=None, finished_at=None)
    assert (count_finished(), count_finished()) == (2, 0)
    assert [one.match for one in Settlement.objects.order_by("pk")] == [earlier, later]


def test_having_nothing_to_count_costs_one_query(django_assert_num_queries):
    counted(four())
    with django_assert_num_queries(1):
        count_finished()


def test_a_finish_leaves_a_backlog_to_the_job():
    players = four()
    matches = [log_match(players) for _ in range(AT_A_FINISH + 2)]
    match_finished.send(None, match_id=matches[-1].pk)
    assert count_finished() == 2


def test_a_crash_half_way_counts_nothing_and_the_next_try_counts_it_all():
    players = four()
    log_match(players, rated=True)
    with mock.patch.object(Partnership, "add", side_effect=OSError), pytest.raises(OSError):  # noqa: PT011
        count_finished()
    assert not any(every_figure().values())
    assert count_finished() == 1
    assert [career(player).matches for player in players] == [1, 1, 1, 1]


@pytest.mark.django_db(transaction=True)
def test_several_counters_at_once_count_each_match_once():
    players = four()
    for _ in range(20):
        log_match(players, rated=True)

    def work(_):
        try:
            return count_finished()
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert sum(threads.map(work, range(4))) == 20
    assert set(Career.objects.values_list("matches", flat=True)) == {20}
    assert not Match.objects.filter(counted=False).exists()
