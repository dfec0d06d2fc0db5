import re
import time

import pytest
import time_machine

from games.groups import line
from games.groups.models import Group
from games.groups.timers import IDLE
from games.models import Match, Table
from games.tables import matches, rematches, seating, setup
from tests.games.evenings import FastRoom
from tests.games.positions import names_at
from tests.support.tables import new_player, player_at


@pytest.fixture
def page(table):
    table.at_group.group.members.update(is_visitor=False)
    return f"{table.at_group.group.get_absolute_url()}members/"


def test_only_a_host_renames_and_deletes(table, page, client_for):
    host, member = client_for(table.host), client_for(player_at(table, 1))
    matches.start(table.pk, table.host_id)
    assert client_for(new_player()).get(page).status_code == 403
    for wish in ("rename", "delete"):
        assert "Only the host" in member.post(page, {"do": wish, "name": "Mine"}, follow=True).text
    assert "at most 40" in host.post(page, {"do": "rename", "name": "x" * 41}).text
    host.post(page, {"do": "rename", "name": " Fridays "})
    assert Group.objects.get().name == "Fridays"
    host.post(page, {"do": "delete"})
    assert (Group.objects.count(), Table.objects.count(), Match.objects.count()) == (0, 0, 1)


def test_a_removed_member_is_kept_out_until_let_back(table, page, client_for):
    group, rude, host = table.at_group.group, player_at(table, 1), client_for(table.host)
    member, client = group.members.get(player=rude).pk, client_for(rude)
    host.post(page, {"do": f"remove:{member}"})
    assert client.get(group.get_absolute_url()).status_code == 404
    client.post(f"{table.get_absolute_url()}sit/", {"seat": 1})
    assert names_at(table) == ["A", None, "C", "D"]
    host.post(page, {"do": f"let-back:{member}"})
    client.post(f"{group.get_absolute_url()}sit/", {"seat": 1})
    assert names_at(table) == list("ABCD")


def test_the_founder_leaves_and_the_oldest_member_is_the_host(table, page, client_for):
    founder = client_for(table.host)
    founder.post(page, {"do": "leave"})
    assert table.at_group.group.slug not in founder.get("/").text
    assert client_for(player_at(table, 1)).get(page).context["is_host"]


def test_the_line_is_served_before_a_newcomer(table, client_for, open_tab):
    first, late = new_player("E"), new_player("F")
    line.wait_in_line(table.pk, first.pk)
    seating.leave(table.pk, player_at(table, 3).pk)
    client_for(late).post(f"{table.get_absolute_url()}sit/", {"seat": 3})
    tab = open_tab(table, first)
    tab.until(lambda: player_at(table, 3))
    assert (names_at(table), line.line_at(table).get().player) == (list("ABCE"), late)


def test_the_seated_see_the_line_and_a_waiter_has_a_name_and_the_standings(table, open_tab, no_timers):
    line.wait_in_line(table.pk, (waiter := new_player("Eman")).pk)
    matches.start(table.pk, table.host_id)
    assert "Eman" in open_tab(table, 0).panels["menu"]
    menu = open_tab(table, waiter).panels["menu"]
    assert ("name-dialog" in menu, "standings/" in menu) == (True, True)


def lived(table, clock, present):
    room = FastRoom(table.pk, clock, lambda room: None)
    room.open_for([player.pk for player in present])
    return room


def test_one_idle_page_does_not_hold_the_line_up(table):
    with time_machine.travel(time.time(), tick=False) as clock:
        line.wait_in_line(table.pk, (waiter := new_player("E")).pk)
        lived(table, clock, [table.host, waiter]).wait(IDLE + 5)
    assert "E" in names_at(table)


def test_the_first_in_line_does_not_make_way_for_a_loss_that_was_not_theirs(table):
    setup.set_up(table.pk, table.host_id, {"preset": "classic", "winners_stay": "on"})  # no Kawesh
    matches.start(table.pk, table.host_id)
    seating.leave(table.pk, player_at(table, 1).pk)
    with time_machine.travel(time.time(), tick=False) as clock:
        for waiter in (waiters := [new_player(name) for name in "EFG"]):
            line.wait_in_line(table.pk, waiter.pk)
        room = lived(table, clock, [*waiters, *(player_at(table, seat) for seat in (0, 2, 3))])
        room.wait(1)
        room.tap(player_at(table, 3).pk, "vote:concede")
        room.wait(30)
    assert names_at(table) == list("AECF")


def test_a_guest_who_tried_the_link_first_is_still_one_person_on_the_new_device(table, page, client_for):
    founder, link, safari = table.host, table.get_absolute_url(), client_for()
    safari.get(table.at_group.group.get_absolute_url())
    safari.post(f"{link}wait/")
    safari.post(re.search(r"/t/\w+/seat/[^/]+/", client_for(founder).get(f"{link}seat-link/").text)[0])
    shown = safari.get(page).context
    assert (shown["is_host"], [person.name for _member, person, _also in shown["rows"]]) == (
        True,
        list("ABCD"),
    )
    safari.post(page, {"do": "leave"})
    assert table.at_group.group.members.count() == 3


def test_a_winner_who_looks_at_the_replay_keeps_a_seat_that_nobody_needs_and_can_go_back(table, client_for):
    matches.start(table.pk, table.host_id)
    matches.concede(match := Match.objects.get(), 1)
    line.wait_in_line(table.pk, new_player("E").pk)
    seating.leave(table.pk, player_at(table, 1).pk)
    rematches.next_match(table.pk, match.pk, away=frozenset([table.host_id]))
    assert (names_at(table), Match.objects.count()) == (list("AECD"), 2)
    assert f'href="{table.get_absolute_url()}"' in client_for(table.host).get(f"/m/{match.slug}/").text
