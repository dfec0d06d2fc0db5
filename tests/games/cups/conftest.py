from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.core.uptime import note_up


@pytest.fixture
def clock(db):
    """On a site that has long been up."""
    with time_machine.travel(timezone.now(), tick=False) as clock:
        note_up()
        for _ in range(12):
            clock.shift(timedelta(seconds=50))
            note_up()
        yield clock
