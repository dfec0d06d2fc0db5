"""What a socket may rely on, and what a room does without."""

import pytest
from django.contrib.sessions.models import Session

from games.live import room
from games.live.announce import channel_layer
from games.live.room import rooms
from games.tables import matches, seating
from tests.games.positions import table_of_four
from tests.support.local_socket import Closed
from tests.support.page import cards_in
from tests.support.tables import new_player, player_at, waiting_table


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
    async def down(*args):
        raise ConnectionError

    table = table_of_four()
    with monkeypatch.context() as outage:
        outage.setattr(channel_layer(), "group_send", down, raising=False)
        host = open_tab(table, 0)
        assert host.play("pass") == ""
        assert "Away" not in host.panels["seat_right"]
    open_tab(table, player_at(table, 2))
    assert "Away" in host.catch_up().panels["seat_right"]
    assert not rooms[table.pk].presence.cut_off


def test_a_crowd_of_onlookers_never_keeps_a_player_out(open_tab, monkeypatch, no_timers):
    monkeypatch.setattr(room, "MOST_ONLOOKERS", 1)
    table = table_of_four()
    open_tab(table, None)
    assert rooms[table.pk].is_full_for(None)
    assert open_tab(table, 0).play("pass") == ""
