"""Arranging an evening: who is coming, and calling the members."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from icalendar import Alarm, Calendar, Event

from games.core import online
from games.push.jobs import notify
from games.push.kinds import Kind, register_kind

from .models import Group, Member

REMINDED_BEFORE = timedelta(minutes=15)
RINGS_FOR = timedelta(minutes=15)
EVENING = timedelta(hours=3)  # for which a plan is shown after its time
PROPOSED = register_kind(
    Kind(
        "plan",
        _("An evening is proposed in my majlis"),
        _("An evening is proposed in %(name)s. Are you coming?"),
        6 * 3600,
    )
)
REMINDER = register_kind(
    Kind("reminder", _("An evening that I am coming to begins"), _("%(name)s begins soon."), 1800)
)
GATHERING = register_kind(Kind("gathering", _("My majlis gathers"), _("%(name)s is gathering now."), 1800))
TURN = register_kind(
    Kind("turn", _("My turn in a majlis's line comes"), _("It is your turn to sit down at %(name)s."), 60)
)


class Plan(NamedTuple):
    at: datetime
    coming: list[Member]
    excused: list[Member]
    own_answer: bool | None

    @property
    def wanted(self) -> int:
        """Enough for whole tables."""
        return max(4, -(-len(self.coming) // 4) * 4)


def plan_of(group: Group, player_id: int | None) -> Plan | None:
    if group.planned_at is None or group.planned_at < timezone.now() - EVENING:
        return None
    answered = list(group.members.filter(is_visitor=False).exclude(is_coming=None).select_related("player"))
    own = next((one.is_coming for one in answered if one.player_id == player_id), None)
    return Plan(
        group.planned_at,
        [one for one in answered if one.is_coming],
        [one for one in answered if not one.is_coming],
        own,
    )


def answer(member: Member, is_coming: bool) -> None:
    """One person's entries have one answer."""
    member.entries().update(is_coming=None)
    Member.objects.filter(pk=member.pk).update(is_coming=is_coming)


def is_due(group: Group) -> bool:
    at = group.planned_at
    return at is not None and at - REMINDED_BEFORE <= timezone.now() < at + RINGS_FOR


def tell_members(group: Group, kind: Kind, members: QuerySet[Member]) -> None:
    players = list(members.filter(is_visitor=False).values_list("player", flat=True))
    online.alert(players)
    for player_id in players:
        notify(player_id, kind, group.get_absolute_url(), group.name)


def calendar_entry(group: Group, at: datetime, link: str) -> bytes:
    """A new plan for the same day replaces the old one in a calendar."""
    alarm, event, calendar = Alarm(), Event(), Calendar(version="2.0")
    for name, value in {"action": "DISPLAY", "description": group.name, "trigger": -REMINDED_BEFORE}.items():
        alarm.add(name, value)
    fields = {"summary": group.name, "url": link, "description": link, "uid": f"{group.slug}-{at:%Y%m%d}"}
    for name, value in (fields | {"dtstart": at, "dtend": at + EVENING, "dtstamp": timezone.now()}).items():
        event.add(name, value)
    event.add_component(alarm)
    calendar.add("prodid", "-//Baloot//Majlis//AR")
    calendar.add_component(event)
    return bytes(calendar.to_ical())
