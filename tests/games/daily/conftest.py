from datetime import datetime
from functools import partial

import pytest
import time_machine

from engine.bots import choose
from games.core.days import RIYADH
from games.daily import replies
from games.daily.models import DealSet

from .playing import DAY, SEED


@pytest.fixture
def clock():
    """It is noon on DAY."""
    with time_machine.travel(datetime(DAY.year, DAY.month, DAY.day, 12, tzinfo=RIYADH)) as clock:
        yield clock


@pytest.fixture
def deal_set(transactional_db, clock, monkeypatch):
    """Today's. The expert thinks briefly."""
    monkeypatch.setattr(replies, "choose", partial(choose, think_ms=2))
    return DealSet.objects.create(day=DAY, seed=SEED)
