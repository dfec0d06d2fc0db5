"""News from the rooms of other processes, which may be late, doubled or lost."""

import time

import pytest

from games.core.announce import announce, table_group
from games.core.news import Heartbeat, Moved
from games.live.room import rooms
from tests.games.positions import table_of_four
from tests.support.tables import play, player_at

pytestmark = pytest.mark.usefixtures("no_timers")


@pytest.fixture
def table(transactional_db):
    return table_of_four()


@pytest.fixture
def tell(run, table):
    return lambda news: run(announce(table_group(table.pk), news, "other"))


def passed(table, seat):
    """Makes the move as another process would, and returns its news."""
    progress = play(table, f"{seat} pass").progress
    seen = [progress.match_id, progress.seq - 1]
    return Moved(progress.hand_id, seen, [[seat, "pass", "person"]], 0)


def test_a_move_told_twice_is_made_once(open_tab, table, tell):
    partner = open_tab(table, 2)
    first, second = passed(table, 0), passed(table, 1)
    for news in (first, first, second):
        tell(news)
    partner.until(lambda: partner.moves)
    assert partner.seen == f"{table.match_id}-2"


def test_a_gap_in_the_moves_is_filled_from_the_log(open_tab, table, tell):
    partner = open_tab(table, 2)
    passed(table, 0)
    tell(passed(table, 1))
    partner.until(lambda: partner.moves)
    assert partner.seen == f"{table.match_id}-2"


def test_a_heartbeat_brings_lost_moves_and_who_is_there(open_tab, table, tell):
    opponent = open_tab(table, 1)
    assert "data-away" in opponent.panels["seat_left"]
    passed(table, 0)
    tell(Heartbeat([player_at(table, 0).pk], 0, [table.match_id, 1], timed_from=0))
    opponent.until(lambda: "data-away" not in opponent.panels["seat_left"])
    assert "pass" in opponent.moves


def test_a_room_that_joins_a_running_table_takes_its_clock(open_tab, table, tell):
    opponent = open_tab(table, 1)
    tell(Heartbeat([player_at(table, 0).pk], 0, [0, 0], timed_from=1000))
    opponent.until(lambda: "data-away" not in opponent.panels["seat_left"])
    assert rooms[table.pk].presence.timed_from == 1000


def test_a_room_of_onlookers_wakes_when_a_player_returns_elsewhere(open_tab, table, tell):
    onlooker, returned_at = open_tab(table, None), time.time()
    rooms[table.pk].presence.wake(1000)
    tell(Heartbeat([player_at(table, 0).pk], 0, [0, 0], timed_from=returned_at))
    onlooker.until(lambda: "data-away" not in onlooker.panels["seat_bottom"])
    assert rooms[table.pk].presence.timed_from == returned_at
