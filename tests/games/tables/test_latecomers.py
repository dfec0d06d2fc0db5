"""People who come after the start, or are gone by the end."""

import time
from datetime import timedelta

import pytest
import time_machine

from games.core import pace
from games.core.declined import Declined
from games.models import Match, Table
from games.tables import hosting, matches, seating, votes
from tests.games.positions import EVERYONE, names_at, table_of_four
from tests.support.page import cards_in, text_of
from tests.support.tables import new_player, play_until, player_at, started_table, waiting_table


def end_hand(table):
    return play_until(table, lambda state: state.hand.result)


def test_a_late_friend_takes_a_bot_s_seat_at_the_next_deal(client_for, open_tab, settings):
    settings.BALOOT_PACE = 100
    table, friend = started_table(), new_player("Late")
    host, link = open_tab(table, 0), table.get_absolute_url()
    assert client_for().get(link).text.count('data-action="sit"') == 3
    client_for(friend).post(f"{link}sit/", {"seat": 2})
    tab = open_tab(table, friend)
    assert "as soon as this hand ends" in tab.panels["onlooker"]
    assert "Late" in host.hear("notice")[0]["text"]
    assert not cards_in(tab.panels["hand"])
    end_hand(table)
    open_tab(table, 0)  # makes the room load the moves
    tab.until(lambda: "your turn to sit" in tab.panels.get("notice", ""))
    assert player_at(table, 2) == friend
    assert table.match.participants.get(seat=2).first_seq == table.match.moves.count()


def test_the_host_can_forbid_it(open_tab, no_timers):
    table = started_table()
    seating.sit(table.pk, new_player().pk, 1)
    assert open_tab(table, 0).do("newcomers:off") == ""
    assert not table.seats.exclude(newcomer=None)
    with pytest.raises(Declined):
        seating.sit(table.pk, new_player().pk, 1)


def test_after_a_match_the_host_can_change_seats_and_rules(open_tab, no_timers):
    table = table_of_four()
    host, other = open_tab(table, 0), open_tab(table, 1)
    assert host.do("change-set-up") == "The rules cannot change during a match."
    matches.concede(table.match, 0)
    assert other.do("change-set-up") == "Only the host can do that."
    assert (host.do("change-set-up"), other.catch_up().phase) == ("", "waiting")
    assert host.do("swap:1:2") == host.do("set-up", preset="majlis") == host.do("start") == ""
    assert Table.objects.get().match.rules["preset"] == "majlis"


def test_an_idle_host_of_a_public_table_holds_it_for_a_minute(db):
    table = waiting_table((0, 1))
    Table.objects.update(public=True)
    with pytest.raises(Declined):
        matches.start(table.pk, player_at(table, 1).pk)
    with time_machine.travel(time.time() + pace.HOST_AMONG_STRANGERS):
        matches.start(table.pk, player_at(table, 1).pk)
    assert Match.objects.count() == 1


def test_freeing_a_seat_is_no_ban_and_a_ban_can_be_lifted_during_a_match(db):
    table = waiting_table(EVERYONE)
    away, rude = player_at(table, 1), player_at(table, 2)
    hosting.remove(table.pk, table.host_id, 1, bars=False)
    hosting.remove(table.pk, table.host_id, 2, bars=True)
    seating.sit(table.pk, away.pk, 1)
    matches.start(table.pk, table.host_id)
    with pytest.raises(Declined):
        seating.sit(table.pk, rude.pk, 2)
    hosting.let_back(table.pk, table.host_id)
    seating.sit(table.pk, rude.pk, 2)


def test_the_result_names_those_who_played_and_congratulates_nobody_else(open_tab, no_timers):
    table, late = table_of_four(), new_player("Late")
    matches.concede(table.match, 0)
    seating.leave(table.pk, player_at(table, 1).pk)
    seating.sit(table.pk, late.pk, 1)
    result = text_of(open_tab(table, late).panels["sheet"])
    assert "The winners: Sara + سعد_99" in result
    assert "You won" not in result


def test_a_pause_is_asked_for_and_refused_by_name(open_tab, no_timers):
    table = table_of_four()
    for seat in (1, 0):
        votes.vote(table.pk, player_at(table, seat).pk, votes.Vote.PAUSE)
    asker, last = open_tab(table, 1), open_tab(table, 3)
    assert "Sara asks for a pause" in text_of(last.panels["banner"])
    last.do("refuse:pause")
    asker.until(lambda: asker.topics["notice"])
    assert "سعد_99\u2069 said no" in asker.topics["notice"][0]["text"]


def test_namesakes_are_told_apart(open_tab, no_timers):
    table = table_of_four()
    player_at(table, 3).rename("SARA")
    tab = open_tab(table, 0)
    right, left = (text_of(tab.panels[f"seat_{place}"]).lower() for place in ("right", "left"))
    assert right.split()[:2] != left.split()[:2]


def test_leaving_the_bots_ends_the_match_as_the_dialog_says(client_for):
    client = client_for()
    link = client.post("/play/", {"with": "bots"}).url
    assert "This ends your match" in client.get(f"{link}leave/").text
    client.post(f"{link}leave/")
    assert (Table.objects.count(), Match.objects.get().finished_at is None) == (0, False)


def test_every_unfinished_match_can_be_reached_and_dismissed_from_home(client_for):
    client = client_for()
    links = [client.post("/play/", {"with": "bots"}).url for _ in range(5)]
    home = client.get("/").text
    assert all(f'href="{link}"' in home and f'href="{link}leave/"' in home for link in links)


def test_a_table_that_everyone_has_left_waits_for_the_next(db):
    table = started_table((0, 1))
    for seat in (0, 1):
        seating.leave(table.pk, player_at(table, seat).pk)
    with time_machine.travel(timedelta(minutes=1)):
        seating.sit(table.pk, new_player("Next").pk, 3)
    assert (Table.objects.get().match, names_at(table)[3]) == (None, "Next")
