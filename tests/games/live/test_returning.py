"""Phones come and go all evening, so that must cost little and leave nothing behind."""

import asyncio
import gc
import weakref

import pytest

from engine.rules import SEATS
from games.core.loading import load_table
from games.core.modes import mode_of
from games.live import room
from games.live.room import rooms
from games.models import MadeBy
from games.tables import hosting
from games.tables.moves import submit_move
from tests.games.positions import table_of_four

GREETINGS = {"chat": {}, "fair": {}, "hint": {}, "here": {"ask": True}, "voice": {"do": "join"}}


@pytest.fixture
def loads(monkeypatch):
    loaded = []
    monkeypatch.setattr(room, "load_table", lambda table: loaded.append(table) or load_table(table))
    return loaded


@pytest.mark.parametrize("company", [True, False], ids=["with others there", "alone"])
def test_a_phone_that_returns_needs_no_load(open_tab, no_timers, loads, company):
    table = table_of_four()
    if company:
        open_tab(table, 1)
    before = open_tab(table, 0)
    assert before.play("sun") == ""
    before.close()
    after = open_tab(table, 0)
    assert (after.seen, after.panels["hand"], len(loads)) == (before.seen, before.panels["hand"], 1)


@pytest.mark.parametrize("change", ["a move", "an action"])
def test_what_another_process_stored_meanwhile_is_loaded(open_tab, no_timers, change):
    table = table_of_four()
    open_tab(table, 0).close()
    if change == "a move":
        state = load_table(table.pk)
        submit_move(state, 0, "sun", state.seen, MadeBy.PERSON)
    else:
        hosting.allow_watching(table.pk, table.host_id, False)
    open_tab(table, 0)
    assert rooms[table.pk].state == load_table(table.pk)


def test_a_change_that_a_returning_phone_brings_is_shown_to_everyone(open_tab, no_timers):
    table = table_of_four()
    open_tab(table, 0)  # it has gone silent, so nobody comes or goes
    opponent = open_tab(table, 1)
    state = load_table(table.pk)
    submit_move(state, 0, "pass", state.seen, MadeBy.PERSON)
    open_tab(table, 0)
    assert opponent.catch_up().moves


def test_showing_one_phone_the_table_leaves_what_is_due_to_the_others(open_tab, no_timers):
    table = table_of_four()
    open_tab(table, 0)
    shown_at = rooms[table.pk]._shown_at
    open_tab(table, 0)
    assert rooms[table.pk]._shown_at == shown_at


def test_a_closed_table_whose_mode_keeps_details_is_loaded(open_tab, no_timers, loads, monkeypatch):
    table = table_of_four()
    monkeypatch.setattr(mode_of(table), "load", lambda table: "a line that another table may change")
    open_tab(table, 0).close()
    open_tab(table, 0)
    assert len(loads) == 2


def test_closed_sockets_and_their_room_are_freed_with_no_collection(open_tab, run):
    def visit(table):
        tabs = [open_tab(table, seat) for seat in SEATS] + [open_tab(table, None)]
        for tab in tabs:
            for topic, greeting in GREETINGS.items():
                tab.tell(topic, **greeting)
        assert tabs[0].play("sun") == ""
        gone = [weakref.ref(each) for each in (rooms[table.pk], *rooms[table.pk].viewers)]
        for tab in tabs:
            tab.close()
        run(asyncio.sleep(0.01))  # for the cancelled tasks to end
        return gone

    visit(table_of_four())  # Django's first search for a template leaves a cycle
    gc.disable()
    try:
        assert [each() for each in visit(table_of_four())] == [None] * 6
    finally:
        gc.enable()
