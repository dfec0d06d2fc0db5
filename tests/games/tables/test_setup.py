import pytest

from engine.rules import CLASSIC, MAJLIS, house_rules
from games.core.loading import load_table
from games.models import Table
from tests.support.tables import started_table, waiting_table

pytestmark = pytest.mark.usefixtures("no_timers")


def next_table(client, **choices):
    client.post("/play/", {"with": "friends", **choices})
    return load_table(Table.objects.latest("pk").pk).table


def test_the_rules_chosen_at_home_are_remembered_for_that_player_alone(client_for):
    guest, chosen = client_for(), house_rules("majlis", kawesh=False, reverse_kaboot=True)
    choices = {"preset": "majlis", "majlis": ["doubling", "reverse_kaboot"], "classic": ["kawesh"]}
    assert next_table(guest, **choices).rules == next_table(guest).rules == chosen
    assert guest.get("/").context["rules"] == chosen
    assert next_table(client_for()).rules == CLASSIC


@pytest.mark.parametrize("choices", [{"preset": "poker"}, {"preset": "classic", "classic": "ekka"}])
def test_rules_that_are_not_offered_make_no_table(client_for, choices):
    assert "That is not one of the choices." in client_for().post("/play/", choices, follow=True).text
    assert not Table.objects.exists()


def test_the_hosts_choices_at_the_table_are_shown_to_all_and_remembered(client_for, open_tab):
    table = waiting_table((0, 2), clock=30)
    host, partner = open_tab(table, 0), open_tab(table, 2)
    assert host.do("set-up", preset="majlis", majlis=["doubling", "kawesh"], clock="0") == ""
    assert "Majlis" in partner.catch_up().panels["waiting"]
    remembered = next_table(client_for(table.host))
    assert (remembered.rules, remembered.clock) == (MAJLIS, 0)


def test_one_ticked_option_arrives_as_plain_text(open_tab):
    table = waiting_table()
    open_tab(table, 0).do("set-up", preset="classic", classic="kawesh")
    assert load_table(table.pk).table.rules == house_rules("classic", kawesh=True)


def test_only_the_host_chooses_and_only_before_the_match(open_tab):
    assert "Only the host" in open_tab(waiting_table((0, 2)), 2).do("set-up", preset="majlis")
    assert "cannot change during a match" in open_tab(started_table(), 0).do("set-up", preset="majlis")


def test_the_speed_is_for_playing_alone_and_is_remembered(client_for, open_tab):
    table = started_table()
    assert open_tab(table, 0).do("speed:fast") == ""
    assert next_table(client_for(table.host)).speed == "fast"
    assert "only when you play alone" in open_tab(started_table((0, 1)), 0).do("speed:fast")


def test_the_level_is_chosen_at_home_in_the_waiting_room_or_alone_in_a_match(client_for, open_tab):
    guest = client_for()
    assert [next_table(guest, **choice).level for choice in ({}, {"level": "easy"}, {})] == [
        "normal",
        "easy",
        "easy",
    ]
    waiting, alone = waiting_table(), started_table()
    assert open_tab(waiting, 0).do("set-up", level="expert") == open_tab(alone, 0).do("level:expert") == ""
    assert load_table(waiting.pk).table.level == load_table(alone.pk).table.level == "expert"
    assert "not one of the choices" in open_tab(alone, 0).do("level:fast")
