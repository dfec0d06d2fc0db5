import pytest

from games.voice import roster
from tests.games.positions import table_of_four

from .phone import Phone


@pytest.fixture(autouse=True)
def nobody_is_forgotten(monkeypatch):
    """The site stands still between a test's steps, which on a slow machine would look like silence."""
    monkeypatch.setattr(roster, "SILENT_FOR", float("inf"))


@pytest.fixture
def table(transactional_db, no_timers):
    return table_of_four()


@pytest.fixture
def phone(open_tab, table):
    """`phone(2)` is seat 2's page, watching voice. It takes whoever `open_tab` takes."""
    return lambda who, at=table: Phone(open_tab(at, who))
