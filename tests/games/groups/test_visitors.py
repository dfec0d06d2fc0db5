"""Someone who has a majlis's code, or who found it in the lobby, has no hold on it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Ignore
from games.core.declined import Declined
from games.groups import line
from games.groups.evenings import open_evening
from games.groups.jobs import end_public_evenings
from games.groups.membership import is_member
from games.groups.models import Group, GroupMatch
from games.models import Match, Table, Uptime
from games.people.leaving import erase
from games.tables import hosting, matches, rematches, seating, setup
from tests.games.groups.test_groups import goes_on, in_line, team_1_loses, wait
from tests.support.tables import new_player, player_at
from tests.support.together import together


def hours_later(hours):
    Table.objects.update(active_at=timezone.now() - timedelta(hours=hours))
    Uptime.objects.create(since=timezone.now() - timedelta(days=1))


def test_the_code_makes_a_member_only_of_someone_who_is_dealt_in_with_one(table, client_for):
    link, guesser, friend = table.at_group.group.get_absolute_url(), player_at(table, 3), player_at(table, 2)
    hosting.remove(table.pk, table.host_id, 3, bars=True)
    matches.start(table.pk, table.host_id)
    assert [link in client_for(each).get("/").text for each in (guesser, friend)] == [False, True]
    assert table.slug not in client_for(guesser).get("/join/", {"code": table.code}, follow=True).text


def test_the_code_does_not_end_a_match_during_a_break(table, client_for):
    matches.start(table.pk, table.host_id)
    hours_later(1)
    page = client_for().get("/join/", {"code": table.code}, follow=True)
    assert (table.slug in page.text, "سهرة" in page.text) == (False, False)


def test_a_guesser_between_evenings_changes_nothing_that_lasts(table, client_for):
    founder, group = table.host, table.at_group.group
    hours_later(20)
    client_for(guesser := new_player("G")).post(f"{table.get_absolute_url()}sit/", {"seat": 0})
    setup.set_up(table.pk, guesser.pk, {"preset": "classic", "clock": "15"})
    matches.start(table.pk, guesser.pk)
    assert (is_member(table, guesser.pk), GroupMatch.objects.count()) == (False, 0)
    hours_later(5)
    client_for(founder).post(f"{group.get_absolute_url()}sit/", {"seat": 0})
    table.refresh_from_db()
    assert (table.rules["preset"], table.clock, Group.objects.get().winners_stay) == ("majlis", 30, True)


def test_a_visitor_who_is_host_gives_way_to_a_member_and_cannot_bar_one(table, client_for):
    client, sit = client_for(founder := table.host), f"{table.at_group.group.get_absolute_url()}sit/"
    seating.leave(table.pk, founder.pk)
    client.post(sit, {"seat": 0})
    assert Table.objects.get().host == founder
    seating.pass_host(table.pk, visitor := player_at(table, 1).pk)
    hosting.remove(table.pk, visitor, 0, bars=True)
    client.post(sit, {"seat": 0})
    assert player_at(table, 0) == founder


def test_the_line_is_no_way_round_a_block(table):
    setup.set_up(table.pk, table.host_id, {"door": "public", "winners_stay": "on"})
    wait(table, "EF")
    blocked = line.line_at(table)[0].player
    Ignore.objects.create(player=table.host, other=blocked, blocks=True)
    team_1_loses(table)
    assert (goes_on(table), in_line(table)) == ("AFCD", "B")
    with pytest.raises(Declined):
        line.wait_in_line(table.pk, blocked.pk)


@pytest.mark.parametrize("unfinished", [False, True])
def test_a_public_evening_ends_by_itself(table, unfinished):
    setup.set_up(table.pk, table.host_id, {"door": "public"})
    if unfinished:
        matches.start(table.pk, table.host_id)
    end_public_evenings.run()
    assert Table.objects.get().public
    hours_later(1)
    end_public_evenings.run()
    assert list(Table.objects.values_list("public", flat=True)) == [False] * unfinished
    assert Match.objects.filter(finished_at=None).count() == unfinished


def test_a_majlis_is_locked_after_its_table(transactional_db, table):
    group, choices = table.at_group.group, {"winners_stay": "on"}
    for _ in range(10):
        assert all(together((setup.set_up, table.pk, table.host_id, choices), (open_evening, group, None)))
    wait(table, "E")
    team_1_loses(table)
    assert all(together((rematches.next_match, table.pk, table.match_id), (erase, player_at(table, 1))))
