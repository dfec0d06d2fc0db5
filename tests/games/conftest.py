import pytest

from games.live import room


@pytest.fixture
def no_timers(monkeypatch):
    """The table does nothing by itself: no bot moves, no clock runs and nothing is dealt."""
    monkeypatch.setattr(room, "next_step", lambda *table: None)
