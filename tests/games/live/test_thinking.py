"""A faulty bot never stops a table, and its fault is logged without its cards."""

import threading

import pytest

from engine.rules import CLASSIC, Hand, seat_view
from games.live import thinking
from games.live.thinking import ask
from tests.games.positions import ORDINARY

#: Seat 1 must follow the Ace of spades.
VIEW = seat_view(Hand.dealt(CLASSIC, 3, ORDINARY).after(0, "sun").after(0, "AS"), 1)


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
            impatient.setattr(thinking, "PATIENCE", 0.01)
            assert await ask(VIEW, lambda view: released.wait()) in VIEW.legal
        assert "did not answer in time" in caplog.text
        assert await ask(VIEW, lambda view: view.legal[-1]) == VIEW.legal[-1]
    finally:
        released.set()
