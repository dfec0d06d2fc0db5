from datetime import timedelta

import pytest
from django.utils import timezone

from games.core.declined import Declined
from games.core.loading import load_table
from games.core.presence import Presence
from games.groups import line
from games.groups.models import Group
from games.groups.timers import BETWEEN_MATCHES
from games.live.room import rooms
from games.live.schedule import next_step
from games.models import Match, Table, Uptime
from games.tables import matches, rematches, seating, setup, votes
from games.tables.votes import Vote
from tests.games.positions import names_at
from tests.support.tables import is_over, new_player, play_until, player_at


def wait(table, names):
    for name in names:
        line.wait_in_line(table.pk, new_player(name).pk)


def in_line(table):
    return "".join(member.player.name for member in line.line_at(table))


def team_1_loses(table):
    table.refresh_from_db()
    if table.match is None:
        matches.start(table.pk, table.host_id)
    for seat in table.seats.filter(number__in=(1, 3)).exclude(player=None):
        votes.vote(table.pk, seat.player_id, Vote.CONCEDE)
    table.refresh_from_db()


def goes_on(table):
    ended = table.match_id
    rematches.next_match(table.pk, ended)
    rematches.next_match(table.pk, ended)  # from a second process
    table.refresh_from_db()
    assert table.match_id != ended
    return "".join(name or "-" for name in names_at(table))


def test_the_link_leads_to_the_table_and_the_table_shares_the_link(table, client_for):
    link = table.at_group.group.get_absolute_url()
    page = client_for().get(link, follow=True)
    assert page.redirect_chain == [(table.get_absolute_url(), 302)]
    assert page.context["link"].endswith(link)
    assert "<bdi>سهرة الخميس</bdi>" in page.text
    assert link in client_for(table.host).get("/").text


def test_house_rules_outlive_the_table(table, client_for):
    assert (table.rules["preset"], table.rules["doubling"]) == ("majlis", False)
    setup.set_up(table.pk, table.host_id, {"preset": "classic", "classic": ["doubling"], "clock": "60"})
    link = table.at_group.group.get_absolute_url()
    table.delete()
    client_for().post(f"{link}sit/", {"seat": 0})
    again = Table.objects.get()
    assert (again.rules["preset"], again.rules["doubling"], again.clock) == ("classic", True, 60)


def an_hour_later(table, client):
    Table.objects.update(active_at=timezone.now() - timedelta(hours=1))
    before = names_at(table)
    page = client.get(table.at_group.group.get_absolute_url())
    assert names_at(table) == before
    if page.status_code == 200:
        client.post(page.context["action"], {"seat": 0})
    return names_at(table)


def test_the_next_evening_starts_with_free_seats(table, client_for):
    team_1_loses(table)
    assert an_hour_later(table, client_for(table.host)) == ["A", None, None, None]


def test_a_deserted_match_is_kept_for_its_players_and_after_downtime_but_locks_nobody_out(table, client_for):
    matches.start(table.pk, table.host_id)
    Uptime.objects.create()
    assert an_hour_later(table, client_for()) == list("ABCD")
    Uptime.objects.update(since=timezone.now() - timedelta(days=1))
    assert an_hour_later(table, client_for(table.host)) == list("ABCD")
    assert an_hour_later(table, client_for(new_player("E"))) == ["E", None, None, None]
    assert Match.objects.get().finished_at


def test_someone_both_seated_and_in_line_is_not_seated_twice(table):
    table.at_group.group.members.update(waiting_since=timezone.now())
    team_1_loses(table)
    assert (in_line(table), goes_on(table)) == ("", "ABCD")


def test_winners_stay_and_the_losers_go_to_the_back_of_the_line(table, client_for):
    wait(table, "EFG")
    team_1_loses(table)
    assert "<bdi>F</bdi> in place of <bdi>D</bdi>" in client_for().get(table.get_absolute_url()).text
    assert (goes_on(table), in_line(table)) == ("AECF", "GBD")
    assert table.match.participants.count() == 4


def test_otherwise_whoever_has_sat_longest_makes_way_and_the_host_stays_host(table):
    Group.objects.update(winners_stay=False)
    wait(table, "E")
    team_1_loses(table)
    assert (goes_on(table), table.host.name) == ("EBCD", "A")
    team_1_loses(table)
    assert (goes_on(table), in_line(table)) == ("EACD", "B")


def test_bots_and_absent_players_make_way_first(table):
    seating.leave(table.pk, player_at(table, 2).pk)
    team_1_loses(table)
    seating.cover(table.pk, player_at(table, 0).pk, True)
    wait(table, "EF")
    assert (goes_on(table), in_line(table)) == ("FBED", "A")


def test_the_line_is_seated_without_a_vote_and_an_absent_waiter_keeps_their_place(table):
    wait(table, "E")
    team_1_loses(table)
    state = load_table(table.pk)
    now, people = state.table.resumed_at, [sitter.player for sitter in state.table.seats]
    presence = Presence(now)
    presence.hear("here", people, now)
    assert next_step(state, presence, now) is None
    presence.hear("here", [*people, state.table.line[0].player], now + 600)
    assert next_step(state, presence, now).timer[:2] == (now + 600 + BETWEEN_MATCHES, rematches.next_match)


def test_joining_and_leaving_the_line(table, client_for, open_tab):
    eman = new_player("E")
    tab = open_tab(table, eman)
    version = rooms[table.pk].state.table.version
    assert (bool(tab.do("leave-line")), rooms[table.pk].state.table.version) == (True, version)
    client_for(eman).post(f"{table.get_absolute_url()}wait/")
    assert in_line(table) == "E"
    tab.until(lambda: "leave-line" in "".join(tab.panels.values()))
    assert (tab.do("leave-line"), in_line(table)) == ("", "")
    with pytest.raises(Declined):
        line.wait_in_line(table.pk, table.host_id)


def test_a_bad_name_is_explained_and_kept(client_for):
    page = client_for().post("/majlis/new/", {"name": "x" * 41, "preset": "majlis"})
    assert (page.status_code, Group.objects.count()) == (422, 0)
    assert "at most 40 letters" in page.text
    assert "x" * 41 in page.text
    assert 'value="majlis" checked' in page.text


def test_an_unknown_link(client_for):
    assert client_for().get("/majlis/nosuchgroup/").status_code == 404


@pytest.mark.parametrize("choices", [{"preset": "x"}, {"preset": "classic", "classic": "x"}])
def test_a_new_majlis_with_unknown_rules_keeps_its_name(client_for, choices):
    answer = client_for().post("/majlis/new/", {"name": "Thursdays", **choices})
    assert (answer.status_code, "Thursdays" in answer.text) == (422, True)


def test_someone_who_makes_way_is_told_that_they_are_in_line(table, open_tab, no_timers):
    wait(table, "E")
    team_1_loses(table)
    tab = open_tab(table, 1)
    goes_on(table)
    tab.until(lambda: "a place in the line" in tab.panels.get("notice", ""))


def test_yesterday_s_code_and_table_link_start_a_new_evening_too(table, client_for):
    team_1_loses(table)
    Table.objects.update(active_at=timezone.now() - timedelta(hours=20))
    client = client_for(new_player("E"))
    page = client.get("/join/", {"code": table.code}, follow=True)
    assert table.at_group.group.slug not in page.text
    client.post(page.context["action"], {"seat": 2})
    assert names_at(table) == [None, None, "E", None]


def test_strangers_at_a_public_evening_get_that_evening_s_table_only(table, client_for, open_tab):
    link, here = table.at_group.group.get_absolute_url(), table.get_absolute_url()
    setup.set_up(table.pk, table.host_id, {"door": "public"})
    seating.leave(table.pk, player_at(table, 3).pk)
    stranger, friend = client_for(new_player("S")), client_for(new_player("F"))
    stranger.post(f"{here}sit/", {"seat": 3})
    friend.get(link)
    friend.post(f"{here}wait/")
    team_1_loses(table)
    seen = [
        stranger.get(path, follow=True).text for path in ("/", here, f"{here}standings/", "/me/data.json")
    ]
    assert table.at_group.group.slug not in "".join([*seen, *open_tab(table, 3).messages])
    assert link in friend.get("/").text


def test_the_next_evening_is_private_and_at_another_link(table, client_for):
    group, here = table.at_group.group, table.get_absolute_url()
    group.members.update(is_visitor=False)
    setup.set_up(table.pk, table.host_id, {"door": "public"})
    (stranger := client_for(new_player("S"))).post(f"{here}wait/")
    Table.objects.update(active_at=timezone.now() - timedelta(hours=20))
    assert stranger.post(f"{here}sit/", {"seat": 0}, follow=True).status_code == 404
    client_for(table.host).post(f"{group.get_absolute_url()}sit/", {"seat": 0})
    tonight = Table.objects.get()
    assert (tonight.public, tonight.was_public, tonight.slug == table.slug) == (False, False, False)
    assert sorted(member.player.name for member in group.members.all()) == list("ABCD")


def test_a_whole_match_shows_its_score_sheets_and_its_result(table, client_for):
    wait(table, "E")
    matches.start(table.pk, table.host_id)
    client = client_for(table.host)
    for reached in (lambda state: state.hand.result and state.hand.tricks, is_over):
        play_until(table, reached)
        assert 'id="sheet-title"' in client.get(table.get_absolute_url()).text
