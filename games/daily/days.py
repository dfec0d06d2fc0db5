"""Baloot is played after midnight, so the day turns at dawn in Riyadh."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

RIYADH = ZoneInfo("Asia/Riyadh")
TURN = 6  # o'clock
DAY = timedelta(days=1)


def today() -> date:
    return (timezone.now().astimezone(RIYADH) - timedelta(hours=TURN)).date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + DAY, time(TURN), RIYADH)
