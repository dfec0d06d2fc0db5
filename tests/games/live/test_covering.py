"""A bot plays for someone absent or idle, until they are back."""

import time

import pytest

from games.core import pace
from games.core.loading import load_table
from games.live.room import rooms
from games.live.schedule import Step, Task, next_step
from games.live.steps import take_step
from games.models import MadeBy, Move, Table
from games.tables import seating
from games.tables.moves import submit_move
from tests.games.positions import ALL_PASS, ORDINARY, table_of_four
from tests.support.tables import deal_next, new_player, play, player_at, started_table, waiting_table


def is_covered(table, seat):
    return table.seats.get(number=seat).covered


def move(table, made_by):
    state = load_table(table.pk)
    turn = state.hand.turn
    return submit_move(state, turn, state.hand.legal(turn)[0], state.seen, made_by)


@pytest.fixture
def time_out(run, no_timers):
    return lambda table, seat: run(take_step(rooms[table.pk], Step(0, Task.TIME_OUT, seat)))


def test_when_the_clock_runs_out_a_bot_makes_one_move(open_tab, time_out):
    table = table_of_four(clock=30)
    host = open_tab(table, 0)
    assert 'role="timer"' in host.panels["seat_bottom"]
    time_out(table, 0)
    assert list(Move.objects.values_list("player", "made_by")) == [(table.host_id, MadeBy.CLOCK)]
    assert not is_covered(table, 0)


@pytest.mark.parametrize(("earlier", "covered"), [(MadeBy.CLOCK, True), (MadeBy.PERSON, False)])
def test_twice_running_covers_the_seat_even_across_a_deal(open_tab, time_out, earlier, covered):
    table = table_of_four("0 pass, 1 pass, 2 pass, 3 pass, 0 pass", clock=30)
    move(table, earlier)
    play(table, "2 pass, 3 pass")
    deal_next(table, ORDINARY)
    open_tab(table, 1)
    time_out(table, 1)
    assert is_covered(table, 1) == covered


def test_a_last_card_does_not_show_that_an_idle_player_is_back(db):
    table = table_of_four("0 sun")
    for made_by in [MadeBy.PERSON] * 24 + [MadeBy.CLOCK] * 4 + [MadeBy.LAST_CARD] * 4:
        state = move(table, made_by)
    assert state.timed_out_last(1)
    assert deal_next(table).timed_out_last(1)
    assert not move(table, MadeBy.PERSON).timed_out_last(1)


def test_an_absent_seat_is_covered_and_marked_and_comes_back_on_return(open_tab, monkeypatch):
    table = started_table(people=(0, 1), clock=30, deck=ORDINARY, moves="0 sun, 0 AS")
    monkeypatch.setattr(pace, "ABSENCE", 0)
    host = open_tab(table, 0)
    host.until(lambda: host.moves)
    assert "Computer playing" in host.panels["seat_right"]
    assert Move.objects.get(seat=1).made_by == MadeBy.BOT
    open_tab(table, 1)
    assert "Computer playing" not in host.catch_up().panels["seat_right"]
    assert not is_covered(table, 1)


@pytest.mark.parametrize("tap", [lambda tab: tab.do("take-back"), lambda tab: tab.play("pass")])
def test_one_tap_takes_the_seat_back(open_tab, no_timers, tap):
    table = table_of_four()
    host = open_tab(table, 0)
    seating.cover(table.pk, table.host_id, True)
    host.until(lambda: 'data-action="take-back"' in host.panels["banner"])
    assert tap(host) == ""
    assert (host.panels["banner"], is_covered(table, 0)) == ("", False)


def next_step_at(table):
    room = rooms[table.pk]
    return next_step(room.state, room.presence, time.time()).at


def an_hour_passes(table):
    room = rooms[table.pk]
    room.presence.wake(room.presence.woke_at - 3600)
    Table.objects.update(resumed_at=None)
    table.match.hands.update(dealt_at="2000-01-01T00:00Z")


def test_whoever_returns_first_gets_fresh_time_though_a_stranger_stayed(open_tab, no_timers):
    table = table_of_four(clock=30)
    open_tab(table, None)
    an_hour_passes(table)
    returned = time.time()
    open_tab(table, 0)
    assert next_step_at(table) >= returned + pace.ABSENCE


def test_a_seat_moved_to_another_device_is_not_covered_before_its_page_can_load(open_tab, no_timers):
    table = started_table(people=(0, 1))
    host = open_tab(table, 0)
    an_hour_passes(table)
    moved = time.time()
    seating.hand_over(table.pk, player_at(table, 1).pk, new_player("Tablet").pk)
    host.until(lambda: "Tablet" in host.panels["seat_right"])
    assert next_step_at(table) >= moved + pace.ABSENCE_WITHOUT_CLOCK


def test_the_rights_of_an_absent_host_pass_on(open_tab, monkeypatch):
    monkeypatch.setattr(pace, "HOST_ABSENCE", 0)
    partner = open_tab(waiting_table(people=(0, 2)), 2)
    partner.until(lambda: 'data-action="start"' in partner.panels["waiting"])
    assert partner.do("start") == ""


def test_a_pause_that_nobody_ends_ends_by_itself(open_tab):
    table = table_of_four(ALL_PASS)
    Table.objects.update(paused_at="2000-01-01T00:00Z")
    host = open_tab(table, 0)
    host.until(lambda: host.position[1] == 2)
    assert Table.objects.get().paused_at is None


def test_a_room_that_missed_someones_leaving_finds_out_when_it_would_cover_them(open_tab, run, monkeypatch):
    table = started_table(people=(0, 1), clock=30)
    host = open_tab(table, 0)
    table.seats.filter(number=1).update(player=None, vacated=True)  # with no news of it
    monkeypatch.setattr(pace, "ABSENCE", 0)
    run(rooms[table.pk].show())  # makes it plan again
    host.until(lambda: "Sara" not in host.panels["seat_right"])
    assert "Salem" in host.panels["seat_right"]
