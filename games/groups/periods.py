"""The stretches of time for which a group has standings."""

from contextlib import suppress
from datetime import UTC, date, datetime
from typing import NamedTuple

from django.db import transaction
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.core.days import day_of, end_of, start_of, today

from .models import Group

EVER, NEVER = datetime(2000, 1, 1, tzinfo=UTC), datetime(3000, 1, 1, tzinfo=UTC)


class Period(NamedTuple):
    key: str  # for the page's address
    label: str
    since: datetime = EVER
    until: datetime = NEVER
    day: date | None = None


def evening(day: date) -> Period:
    label = _("Tonight") if day == today() else date_format(day, "j F")
    return Period(str(day), label, start_of(day), end_of(day), day)


def periods_of(group: Group) -> list[Period]:
    """The latest evening, this month, each season from the newest, and all time."""
    latest = group.matches.order_by("played_at").values_list("played_at", flat=True).last()
    starts = [EVER, *group.seasons.order_by("started_at").values_list("started_at", flat=True), NEVER]
    seasons = [
        Period(
            f"season-{number}", _("Season %(number)s") % {"number": number}, *starts[number - 1 : number + 1]
        )
        for number in range(len(starts) - 1, 0, -1)
    ]
    return [
        evening(day_of(latest) if latest else today()),
        Period("month", _("This month"), start_of(today().replace(day=1))),
        *(seasons if len(seasons) > 1 else ()),
        Period("all", _("All time")),
    ]


def period_named(key: str, periods: list[Period]) -> Period:
    """By default, the present season. Any evening can be named by its date."""
    with suppress(ValueError):
        if EVER.date() < (day := date.fromisoformat(key)) <= today():
            return evening(day)
    return next((period for period in periods if period.key == key), periods[2])


@transaction.atomic
def start_season(group: Group) -> None:
    """Unless the present one has no match yet."""
    Group.objects.select_for_update(no_key=True).get(pk=group.pk)
    if group.matches.filter(played_at__gte=periods_of(group)[2].since).exists():
        group.seasons.create()
