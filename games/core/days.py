"""Baloot is played after midnight, so the day turns at dawn in Riyadh."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

RIYADH = ZoneInfo("Asia/Riyadh")
TURN = 6  # o'clock
DAY = timedelta(days=1)


def day_of(moment: datetime) -> date:
    return (moment.astimezone(RIYADH) - timedelta(hours=TURN)).date()


def today() -> date:
    return day_of(timezone.now())


def start_of(day: date) -> datetime:
    return datetime.combine(day, time(TURN), RIYADH)


def end_of(day: date) -> datetime:
    return start_of(day + DAY)
