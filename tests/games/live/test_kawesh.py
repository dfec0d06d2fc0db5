import time

import pytest

from engine.rules import MAJLIS
from games.core import pace
from games.live.room import rooms
from tests.games.positions import WEAK, stored_moves, table_of_four
from tests.support.tables import deal_next, play, started_table


def test_a_late_kawesh_stands_while_it_is_legal_in_its_hand(open_tab, no_timers):
    table = table_of_four(deck=WEAK, rules=MAJLIS)
    host, opponent, partner = (open_tab(table, seat) for seat in (0, 1, 2))
    kawesh = partner.tap("kawesh")
    assert host.play("pass") == opponent.play("hokm") == partner.send(kawesh) == ""
    assert stored_moves(table) == "0 pass, 1 hokm, 2 kawesh"
    assert "Kawesh: the same dealer deals again." in host.catch_up().panels["sheet"]


def test_it_is_too_late_once_the_bidding_is_over(open_tab, no_timers):
    table = table_of_four(deck=WEAK, rules=MAJLIS)
    host, partner = open_tab(table, 0), open_tab(table, 2)
    kawesh = partner.tap("kawesh")
    assert host.play("sun") == ""
    assert partner.send(kawesh) == "It is too late for Kawesh."


def test_it_does_not_carry_over_to_the_next_hand_even_if_legal_there(open_tab, no_timers):
    table = table_of_four(deck=WEAK, rules=MAJLIS)
    kawesh = f'{{"move": "kawesh", "seen": "{table.match_id}-0"}}'
    play(table, "2 kawesh")
    deal_next(table, WEAK)
    partner = open_tab(table, 2)
    assert "kawesh" in partner.moves
    assert "already moved on" in partner.send(kawesh)
    assert stored_moves(table) == "2 kawesh"


def test_during_its_moment_only_kawesh_is_taken(open_tab, settings):
    settings.BALOOT_PACE = 100
    table = table_of_four(deck=WEAK, rules=MAJLIS)
    host, partner = open_tab(table, 0), open_tab(table, 2)
    assert (host.moves, partner.moves) == ([], ["kawesh"])
    assert host.play("sun") == "One moment: everyone gets a chance to call Kawesh first."
    assert partner.play("kawesh") == ""


def test_the_calls_open_by_themselves_even_if_the_moment_ends_just_after_a_showing(
    open_tab, run, settings, monkeypatch
):
    settings.BALOOT_PACE = 1
    monkeypatch.setattr(pace, "KAWESH_MOMENT", 3600)
    table = table_of_four(deck=WEAK, rules=MAJLIS)
    host, room = open_tab(table, 0), rooms[table.pk]
    assert host.moves == []

    async def show_then_end_the_moment():
        await room.show()
        monkeypatch.setattr(pace, "KAWESH_MOMENT", time.time() - room.presence.woke_at)

    run(show_then_end_the_moment())
    host.until(lambda: host.moves)
    assert host.moves == ["pass", "hokm", "sun"]


@pytest.mark.parametrize("people", [(0,), (0, 1)])
def test_a_bot_calls_it_out_of_turn(open_tab, people):
    table = started_table(people, MAJLIS, deck=WEAK)
    host = open_tab(table, 0)
    host.until(lambda: host.position[1] > 1)
    assert stored_moves(table).startswith("2 kawesh")
