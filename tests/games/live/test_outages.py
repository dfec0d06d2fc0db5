"""What a socket may rely on, and what a room does without."""

import re

import pytest
from django.contrib.sessions.models import Session

from games.core.announce import channel_layer
from games.live import other_rooms, room
from games.live.room import rooms
from games.tables import matches, seating
from tests.games.positions import table_of_four
from tests.support.local_socket import Closed
from tests.support.page import cards_in
from tests.support.tables import new_player, play, player_at, started_table, waiting_table


async def down(*args):
    raise ConnectionError


def test_a_socket_whose_session_has_ended_is_not_seated_with_its_player(open_tab, run, no_timers):
    table, player = waiting_table(), new_player()
    tab = open_tab(table, player)
    Session.objects.all().delete()
    seating.sit(table.pk, player.pk, 1)
    matches.start(table.pk, table.host_id)
    open_tab(table, 0)
    with pytest.raises(Closed):
        tab.until(lambda: False)
    assert not cards_in("".join(tab.messages))


def test_with_the_channel_layer_down_a_table_plays_and_nobody_counts_as_away(
    open_tab, run, monkeypatch, no_timers
):
    table = table_of_four()
    with monkeypatch.context() as outage:
        outage.setattr(channel_layer(), "group_send", down, raising=False)
        host = open_tab(table, 0)
        assert host.play("pass") == ""
        assert "Away" not in host.panels["seat_right"]
    open_tab(table, player_at(table, 2))
    assert "Away" in host.catch_up().panels["seat_right"]
    assert not rooms[table.pk].presence.cut_off


def test_with_the_channel_layer_down_moves_from_elsewhere_are_read_from_the_log(
    open_tab, monkeypatch, no_timers
):
    monkeypatch.setattr(other_rooms, "HEARTBEAT_SECONDS", 0.05)
    monkeypatch.setattr(channel_layer(), "group_send", down, raising=False)
    table = table_of_four()
    opponent = open_tab(table, 1)
    play(table, "0 pass")
    opponent.until(lambda: opponent.moves)
    assert opponent.play("pass") == ""


def test_an_onlooker_changes_nothing_by_leaving_a_line_that_they_are_not_in(open_tab, no_timers):
    table = table_of_four()
    onlooker = open_tab(table, None)
    version = rooms[table.pk].state.table.version
    assert "not seated" in onlooker.do("leave-line")
    assert rooms[table.pk].state.table.version == version


def test_a_refusal_shows_the_time_that_is_left_now(open_tab, no_timers):
    table = started_table((0, 1), clock=30)
    host = open_tab(table, 0)

    def time_left():
        return int(re.search(r'data-left="(\d+)"', host.panels["status"])[1])

    before = time_left()
    rooms[table.pk].presence.timed_from += 3600  # as if the clock had moved, with nothing shown
    assert host.play("AS")
    assert time_left() > before


def test_a_crowd_of_onlookers_never_keeps_a_player_out(open_tab, monkeypatch, no_timers):
    monkeypatch.setattr(room, "MOST_ONLOOKERS", 1)
    table = table_of_four()
    open_tab(table, None)
    assert rooms[table.pk].is_full_for(None)
    assert open_tab(table, 0).play("pass") == ""
