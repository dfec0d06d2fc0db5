from dataclasses import replace
from datetime import timedelta
from io import BytesIO

import pytest
import time_machine
from django.template.loader import render_to_string
from django.utils import timezone, translation
from PIL import Image

from engine.rules import CLASSIC, MAJLIS
from games.core.days import today
from games.core.stored import dump_rules
from games.groups import records
from games.groups.models import Group
from games.groups.periods import periods_of, start_season
from games.groups.standings import group_standings
from games.models import Match
from games.people.merging import merge
from games.stats.counting import count_finished
from tests.games.stats.logs import counted, four, log_match, move_rows, registered
from tests.support.tables import new_player


@pytest.fixture
def group(db):
    return Group.objects.create(name="الديرة", rules=dump_rules(CLASSIC), clock=0)


def shown(group):
    with translation.override("en"):
        return render_to_string("groups/standings_lists.html", {"standings": group_standings(group)})


def rows(standings):
    return [(row.players, row.matches, row.wins, row.place) for row in standings]


def test_standings_by_player_and_by_pair(group):
    a, b, c, d = four()
    counted([a, b, c, d], 0, group=group)
    counted([b, c, d, a], 1, group=group)
    counted([a, c, b, d], 0, group=group)
    counted([a, b, c, d], 1)  # somewhere else
    players, pairs, own = group_standings(group, viewer_id=a.pk)
    assert rows(players) == [((a,), 3, 3, 1), ((c,), 3, 2, 2), ((b,), 3, 1, 3), ((d,), 3, 0, 4)]
    assert rows(pairs) == [((a, c), 2, 2, 1), ((a, b), 1, 1, 2), ((c, d), 1, 0, 3), ((b, d), 2, 0, 4)]
    assert own == [(c, (2, 0), (1, 0)), (b, (1, 0), (2, 0)), (d, (0, 0), (3, 0))]


def test_playing_most_does_not_win(group):
    busy, able = new_player(), new_player()
    for number in range(20):
        counted([busy, None, None, new_player()], number % 2, group=group)
    for number in range(5):
        counted([able, None, None, new_player()], int(number == 0), group=group)
    first, *others = group_standings(group).players
    assert (first.players, first.wins) == ((able,), 4)
    assert [row.wins for row in others if row.players == (busy,)] == [10]


def test_free_play_counts(group):
    match = log_match(four(), group=group)
    Match.objects.filter(pk=match.pk).update(rules=dump_rules(replace(MAJLIS, free_play=True)))
    count_finished()
    assert [row.wins for row in group_standings(group).players] == [1, 1, 0, 0]


@pytest.mark.parametrize("leaver", [0, 2])
def test_a_match_that_one_of_them_left_is_not_the_pairs(group, leaver):
    players = four()
    counted(players, 0, group=group, left={leaver: 3})
    assert rows(group_standings(group).pairs) == [((players[1], players[3]), 1, 0, 1)]


def test_standings_follow_a_merge_and_outlive_a_deletion(group):
    a, b, c, d = four()
    account = registered()
    counted([a, b, c, d], group=group)
    move_rows(a, account)
    d.delete()
    standings = group_standings(group)
    assert [row.players for row in standings.players] == [(c,), (account,), (b,)]
    assert rows(standings.pairs) == [((c, account), 1, 1, 1)]


def test_tonight_this_month_and_seasons_that_keep_the_old(group):
    players = four()
    for day in ("2027-01-20 20:00Z", "2027-02-03 20:00Z", "2027-02-09 20:00Z", "2027-02-10 00:30Z"):
        with time_machine.travel(day):
            counted(players, group=group)
            if day.startswith("2027-02-03"):
                start_season(group)
                start_season(group)  # a second tap
    with time_machine.travel("2027-02-10 01:00Z"):
        played = {one.key: group_standings(group, one).players[0].matches for one in periods_of(group)}
    assert played == {"2027-02-09": 2, "month": 3, "season-2": 2, "season-1": 2, "all": 4}


def test_a_past_that_was_counted_earlier_follows_a_merge_and_tonights_matches(
    group, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(records, "WORTH_KEEPING", 1)
    guest, *others = four()
    with time_machine.travel(timezone.now() - timedelta(days=3)):
        counted([guest, *others], group=group)
    assert group_standings(group).players[0][:2] == ((guest,), 1)
    with django_capture_on_commit_callbacks(execute=True):
        merge(guest, account := registered())
    counted([account, *others], group=group)
    group.refresh_from_db()
    assert {row.players: row.matches for row in group_standings(group).players}[(account,)] == 2


def test_the_evening_is_shared_as_a_picture(group, client_for):
    counted(four(), group=group)
    page = client_for().get(f"{group.get_absolute_url()}standings/?period={today()}")
    picture = client_for().get(page.context["picture"])
    assert Image.open(BytesIO(picture.content)).size == (1200, 630)


@pytest.mark.parametrize("matches", [1, 6])
def test_standings_take_four_queries(group, matches, django_assert_num_queries):
    for _ in range(matches):
        counted(four(), group=group)
    with django_assert_num_queries(4):
        assert "<bdi>أبو فهد</bdi>" in shown(group)


def test_a_new_group_is_told_how_standings_begin(group):
    assert "Finish a match here" in shown(group)
