from datetime import UTC, datetime

import pytest
import time_machine
from django.utils import timezone
from icalendar import Calendar

from games.core.worker import run_due
from games.groups.models import Group
from games.models import Table
from tests.support.accounts import player_of
from tests.support.page import text_of
from tests.support.tables import new_player

AFTERNOON = "2027-01-07 13:00Z"  # four o'clock in Riyadh


@pytest.fixture
def group(table):
    table.at_group.group.members.update(is_visitor=False)
    with time_machine.travel(AFTERNOON):
        yield table.at_group.group


def post(client, group, do, **form):
    return client.post(f"{group.get_absolute_url()}plan/", {"do": do, "stay": "", **form}, follow=True)


def members_of(group):
    return [member.player for member in group.members.order_by("pk")]


@pytest.mark.parametrize(
    ("form", "at"),
    [
        ({"time": "22:00"}, (7, 19)),
        ({"time": " 22:00:00 "}, (7, 19)),
        ({"time": "01:00"}, (7, 22)),
        ({"time": "15:00"}, (8, 12)),
        ({"time": "22:00", "tomorrow": "on"}, (8, 19)),
        ({"time": "22:00", "zone": "Asia/Dubai"}, (7, 18)),
        ({"time": "22:00", "zone": "../nowhere"}, (7, 19)),
    ],
)
def test_the_time_is_the_proposers(group, client_for, form, at):
    post(client_for(), group, "propose", **form)
    assert Group.objects.get().planned_at == datetime(2027, 1, *at, tzinfo=UTC)


def test_no_time_is_explained(group, client_for):
    assert "Choose a time" in post(client_for(), group, "propose", time="soon").text
    assert Group.objects.get().planned_at is None


def test_all_see_who_is_coming_and_a_second_tap_clears_nothing(group, client_for):
    first, *others = map(client_for, members_of(group))
    post(first, group, "propose", time="22:00")
    for client in (*others, client_for(), client_for(), newcomer := client_for()):
        post(client, group, "coming")
    post(client_for(), group, "excused")
    assert "7 of 8" in text_of(post(first, group, "propose", time="22:00").text)
    assert "6 of 8" in text_of(post(newcomer, group, "excused", name=" Majid ").text)
    assert player_of(newcomer).name == "Majid"


def test_a_calendar_entry_holds_the_name_as_text(group, client_for):
    Group.objects.update(name="سهرة; END:VEVENT, x")
    post(client := client_for(), group, "propose", time="22:00")
    (event,) = Calendar.from_ical(client.get(f"{group.get_absolute_url()}plan.ics").content).events
    assert (event["summary"], event.start) == ("سهرة; END:VEVENT, x", datetime(2027, 1, 7, 19, tzinfo=UTC))
    post(client, group, "cancel")
    assert client.get(f"{group.get_absolute_url()}plan.ics").status_code == 404


def test_only_those_who_are_coming_are_reminded_and_only_of_the_latest_plan(push_service, group):
    first, coming, excused, _silent = map(push_service.subscribe, members_of(group))
    post(first, group, "propose", time="21:00")
    post(first, group, "propose", time="22:00")
    post(coming, group, "coming")
    post(excused, group, "excused")
    assert {message["tag"] for message in push_service.sent()} == {"plan"}
    for moment, reminded in (("17:50Z", 0), ("18:50Z", 2), ("18:55Z", 0)):
        with time_machine.travel(f"2027-01-07 {moment}"):
            run_due("default")
            assert [message["tag"] for message in push_service.sent()] == ["reminder"] * reminded


def test_members_are_called_three_times_an_evening(push_service, group):
    caller = push_service.subscribe(members_of(group)[0])
    group.members.create(player=(member := new_player()))
    group.members.create(player=(visitor := new_player()), is_visitor=True)
    for player in (member, visitor):
        push_service.subscribe(player)
    for _ in range(3):
        post(caller, group, "call")
        assert [message["tag"] for message in push_service.sent()] == ["gathering"]
    assert "three times" in post(caller, group, "call").text
    assert not push_service.sent()


def test_a_removed_member_arranges_nothing(group, client_for):
    group.members.filter(player=(removed := members_of(group)[1])).update(is_removed=True, is_visitor=True)
    assert post(client_for(removed), group, "propose", time="22:00").status_code == 404


def test_the_pinned_link_shows_the_plan_while_a_table_waits(group, client_for):
    post(client_for(), group, "propose", time="22:00")
    Table.objects.update(active_at=timezone.now())
    page = client_for().get(group.get_absolute_url(), follow=True)
    assert (page.redirect_chain[0][0][:3], 'data-action="coming"' in page.text) == ("/t/", True)
