import pytest
from django.template.loader import render_to_string
from django.utils import translation

from engine.rules import CLASSIC
from games.core.stored import dump_rules
from games.groups.models import Group
from games.groups.standings import group_standings
from tests.games.stats.logs import counted, four, move_rows, registered


@pytest.fixture
def group(db):
    return Group.objects.create(name="الديرة", rules=dump_rules(CLASSIC), clock=0)


def shown(group):
    with translation.override("en"):
        return render_to_string("groups/standings_lists.html", {"standings": group_standings(group)})


def test_standings_by_player_and_by_pair(group):
    a, b, c, d = four()
    counted([a, b, c, d], 0, group=group)
    counted([b, c, d, a], 1, group=group)
    counted([a, c, b, d], 0, group=group)
    counted([a, b, c, d], 1)  # somewhere else
    assert group_standings(group) == {
        "players": [((a,), 3, 3, 1), ((c,), 3, 2, 2), ((b,), 3, 1, 3), ((d,), 3, 0, 4)],
        "pairs": [((a, c), 2, 2, 1), ((a, b), 1, 1, 2), ((c, d), 1, 0, 3), ((b, d), 2, 0, 4)],
    }


@pytest.mark.parametrize("leaver", [0, 2])
def test_a_match_that_one_of_them_left_is_not_the_pairs(group, leaver):
    players = four()
    counted(players, 0, group=group, left={leaver: 3})
    assert group_standings(group)["pairs"] == [((players[1], players[3]), 1, 0, 1)]


def test_standings_follow_a_merge_and_outlive_a_deletion(group):
    a, b, c, d = four()
    account = registered()
    counted([a, b, c, d], group=group)
    move_rows(a, account)
    d.delete()
    assert group_standings(group) == {
        "players": [((c,), 1, 1, 1), ((account,), 1, 1, 1), ((b,), 1, 0, 3)],
        "pairs": [((c, account), 1, 1, 1)],
    }


@pytest.mark.parametrize("matches", [1, 6])
def test_standings_take_four_queries(group, matches, django_assert_num_queries):
    for _ in range(matches):
        counted(four(), group=group)
    with django_assert_num_queries(4):
        assert "<bdi>أبو فهد</bdi>" in shown(group)


def test_a_new_group_is_told_how_standings_begin(group):
    assert "Finish a match here" in shown(group)
