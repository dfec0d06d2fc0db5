from itertools import combinations
from random import Random

import pytest

from games.lobby.pairing import Party, find_four, gather, split


def singles(*ratings, waited=0):
    return [Party((rating,), rating, waited) for rating in ratings]


def players(parties):
    return sorted(player for party in parties for player in party.players)


def test_the_nearest_ratings_meet():
    waiting = [Party((1500,), 1500, 30), *singles(900, 1450, 1560, 2100, 1600)]
    assert players(find_four(waiting)) == [1450, 1500, 1560, 1600]


def test_a_far_rating_is_reached_only_by_waiting():
    assert find_four(singles(1500, 1510, 1520, 2000, waited=1)) is None
    assert players(find_four(singles(1500, 1510, 1520, 2000, waited=5))) == [1500, 1510, 1520, 2000]


def test_the_strongest_plays_with_the_weakest():
    assert split(singles(1400, 1700, 1500, 1600)) == ([1700, 1400], [1600, 1500])


def test_a_single_passes_over_a_nearer_single_when_only_a_pair_fills_the_table():
    me, near, nearer = singles(1500, 1510, 1505)
    pair = Party((1, 2), 1600, 0)
    assert gather(me, [me, near, nearer, pair]) == [me, nearer, pair]


@pytest.mark.parametrize("seed", range(200))
def test_any_queue_fills_a_table_if_it_can_and_keeps_partners_together(seed):
    rng, ids = Random(seed), iter(range(100))
    sizes = rng.choices([1, 2], k=rng.randint(1, 6))
    waiting = [Party(tuple(next(ids) for _ in range(size)), rng.gauss(1500, 200), 60) for size in sizes]
    four = find_four(waiting)
    assert (four is not None) == (sum(sizes) >= 4)
    table = four or gather(waiting[0], waiting)
    teams = split(table)
    assert sorted(teams[0] + teams[1]) == players(table)
    assert teams[0]
    assert max(map(len, teams)) <= 2
    assert all(list(party.players) in teams for party in table if len(party.players) == 2)


def test_blocked_pairs_never_share_a_table_and_a_table_is_found_whenever_one_exists():
    for seed in range(300):
        rng = Random(seed)
        ids = range(rng.randint(4, 7))
        waiting = [
            Party((n,), rng.gauss(1500, 200), 60, frozenset(m for m in ids if m != n and rng.random() < 0.15))
            for n in ids
        ]

        def peaceful(table):
            return not any(one.blocks & set(players(table)) for one in table)

        four = find_four(waiting)
        assert (four is not None) == any(map(peaceful, combinations(waiting, 4)))
        assert peaceful(four or gather(waiting[0], waiting))
