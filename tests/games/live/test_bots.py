"""A faulty bot never stops a table, and its fault is logged without its cards."""

import threading
from collections import deque
from types import SimpleNamespace

import pytest

from engine.bots import rule_of_thumb
from engine.rules import CLASSIC, Hand, seat_view
from games.core.loading import load_table
from games.live import bots
from games.live.bots import ask
from games.models import Match, Table
from games.tables import seating
from tests.games.positions import ORDINARY
from tests.support.tables import player_at, started_table

#: Seat 1 must follow the Ace of spades.
VIEW = seat_view(Hand.dealt(CLASSIC, 3, ORDINARY).after(0, "sun").after(0, "AS"), 1)


def levels(table):
    state = load_table(table.pk)
    return [state.table.mode.bot_level(state, seat).value for seat in range(4)]


def test_opponents_play_at_the_chosen_level_and_partners_and_stand_ins_as_experts_unless_it_is_rated(db):
    alone, friends = started_table(), started_table((0, 2))
    Table.objects.update(level="easy")
    assert levels(alone) == levels(friends) == ["expert", "easy", "expert", "easy"]
    seating.leave(friends.pk, player_at(friends, 2).pk)
    assert levels(friends)[2] == "expert"
    Match.objects.update(rated=True)
    assert levels(friends) == ["normal"] * 4


def test_a_thought_fits_its_pause_and_shrinks_with_demand_down_to_the_instant_policy(monkeypatch):
    now = 0
    monkeypatch.setattr(bots, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(bots, "_asked_at", deque())
    assert [bots.allowance(pause) for pause in (0.4, 0.1, 0)] == [100, 50, 10]
    crowded = [bots.allowance(0.4) for _ in range(5000)]
    assert crowded == sorted(crowded, reverse=True)
    assert crowded[-1] == 0
    now = 3
    assert bots.allowance(0.4) == 100


def test_workers_share_the_cores_that_they_think_on(monkeypatch):
    monkeypatch.setattr(bots, "time", SimpleNamespace(monotonic=lambda: 0))
    monkeypatch.setattr(bots, "_SPARE_CORES", 3)

    def in_a_crowd(workers):
        monkeypatch.setattr(bots.Load, "workers", workers)
        monkeypatch.setattr(bots, "_asked_at", deque([0] * 100))
        return bots.allowance(0.4)

    assert 0 < 4 * in_a_crowd(4) == in_a_crowd(1)


async def test_with_the_pool_full_the_instant_policy_answers(monkeypatch):
    monkeypatch.setattr(bots, "MOST_WAITING", 0)
    assert await ask(VIEW, raises) == rule_of_thumb(VIEW)


def raises(view):
    raise ValueError(f"cannot choose from {view.cards}")


async def test_a_sound_bot_gets_its_way(caplog):
    assert await ask(VIEW, lambda view: view.legal[-1]) == VIEW.legal[-1] != VIEW.legal[0]
    assert not caplog.text


@pytest.mark.parametrize(
    ("bot", "logged"),
    [(lambda view: "AC", "not legal"), (lambda view: None, "not legal"), (raises, "raised ValueError at")],
)
async def test_a_faulty_one_plays_a_legal_card(caplog, bot, logged):
    assert await ask(VIEW, bot) in VIEW.legal
    assert logged in caplog.text
    assert not [card for card in VIEW.cards if card in caplog.text]


async def test_so_does_one_that_hangs_and_the_next_bot_still_thinks(caplog, monkeypatch):
    released = threading.Event()
    try:
        with monkeypatch.context() as impatient:
            impatient.setattr(bots, "BOT_TIMEOUT", 0.01)
            assert await ask(VIEW, lambda view: released.wait()) in VIEW.legal
        assert "did not answer in time" in caplog.text
        assert await ask(VIEW, lambda view: view.legal[-1]) == VIEW.legal[-1]
    finally:
        released.set()
