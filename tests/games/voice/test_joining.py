"""Who is in voice, and how everyone comes to know it."""

import time

from games.core.announce import announce, table_group
from games.core.news import TopicNews
from games.tables import hosting, seating
from games.voice import roster
from games.voice.roster import Caller
from tests.support.tables import new_player, player_at, started_table, waiting_table

from .phone import seats


def test_everyone_sees_who_is_in_voice_and_only_callers_learn_how_to_reach_them(phone):
    early, host, partner = phone(1), phone(0).join(), phone(2).join(mic=False)
    for onlooker in (early, phone(3), phone(None)):
        assert (onlooker.seats("in"), onlooker.seats("mic"), onlooker.seats("id")) == ([0, 2], [0], [])
    assert (host.seats("id"), host.seats("play"), partner.seats("play")) == ([2], [], [0])

    host.tell(do="leave")
    assert early.seats("in") == [2]
    partner.tab.close()
    assert early.seats("in") == []


def test_voice_is_offered_only_to_the_seated_and_where_there_can_be_company(phone):
    stranger = phone(new_player()).join()
    assert stranger.all("out") == ["You are not seated at this table."]
    assert (stranger.orders["offered"], stranger.orders["ice"], phone(0).seats("in")) == (False, None, [])
    assert phone(0, waiting_table()).orders["offered"]
    assert not phone(0, started_table()).orders["offered"]


def test_a_second_tab_takes_over_and_the_first_does_not_take_it_along(phone):
    other, first = phone(1).join(), phone(0).join()
    second = phone(0).join()
    assert "another tab" in first.all("out")[0]
    first.tab.close()
    assert other.orders["people"][0]["id"] == second.id


def test_a_link_follows_its_player_to_a_new_seat_and_ends_with_the_seat(phone):
    table = waiting_table((0, 1))
    host, friend = phone(0, table).join(), phone(1, table).join()
    friend_id = friend.id
    hosting.swap(table.pk, table.host_id, 1, 2)
    host.until(lambda orders: seats(orders, "play") == [2])
    assert host.orders["people"][1]["id"] == friend_id

    seating.leave(table.pk, player_at(table, 2).pk)
    host.until(lambda orders: seats(orders, "in") == [0])
    friend.until(lambda orders: orders["me"] is None)
    assert friend.all("out") == ["You no longer have a seat at this table."]


def test_a_caller_on_a_process_that_dies_is_forgotten(phone, table, run, monkeypatch):
    monkeypatch.setattr(roster, "HEARTBEAT_SECONDS", 0.01)
    host, afar = phone(0), Caller(time.time(), "afar", player_at(table, 1).pk)
    run(announce(table_group(table.pk), TopicNews("voice", {"here": list(afar)}), "other"))
    host.until(lambda orders: seats(orders, "in") == [1])
    monkeypatch.setattr(roster, "SILENT_FOR", 0)
    host.until(lambda orders: seats(orders, "in") == [])


def test_joining_again_and_again_is_stopped(phone):
    host = phone(0)
    while not host.all("out"):
        assert len(host.tell(do="join").all("orders")) < 150
    assert "too many times" in host.all("out")[0]
    assert phone(1).seats("in") == []


def test_a_move_sends_nothing_about_voice(phone):
    host = phone(0).join()
    before = len(host.all("orders"))
    assert host.tab.play("pass") == ""
    assert len(host.all("orders")) == before


def test_with_no_relay_there_is_no_voice_at_a_table_that_has_been_public(phone):
    table = waiting_table((0, 1))
    host = phone(0, table).join()
    for door in ("public", "private"):
        host.tab.send({"do": "set-up", "door": door})
    host.until(lambda orders: orders["me"] is None and not orders["offered"])
    assert phone(1, table).join().orders["me"] is None
