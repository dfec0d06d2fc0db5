import pytest

from games.groups import evenings, line, roster
from games.models import Table
from games.tables import matches
from games.voice import roster as voice_roster
from tests.games.voice.phone import Phone
from tests.support.page import text_of
from tests.support.tables import new_player

pytestmark = pytest.mark.usefixtures("transactional_db", "no_timers")


def members(table, count):
    players = [new_player(f"M{number}") for number in range(count)]
    for player in players:
        line.wait_in_line(table.pk, player.pk, invited=True)
    return players


def read_by(tab):
    return [text_of(heard["line"]) for heard in tab.catch_up().heard("chat") if "line" in heard]


def test_the_chat_is_one_across_the_tables_and_for_members_only(table, open_tab):
    *four, waiter = members(table, 5)
    evenings.open_another(table.pk, {seat: player.pk for seat, player in enumerate(four)})
    other = Table.objects.exclude(pk=table.pk).get()
    host, far, waiting, outsider = tabs = [
        open_tab(*where) for where in ((table, 0), (other, 0), (table, waiter), (other, new_player()))
    ]
    for tab in tabs:
        tab.tell("chat")
    waiting.tell("chat", text="hello")
    assert "declined" in outsider.tell("chat", text="psst")[0]
    far.until(lambda: any("line" in heard for heard in far.topics["chat"]))
    assert [read_by(tab) for tab in (host, far, outsider)] == [["M4 hello"], ["M4 hello"], []]


def test_four_who_watch_join_the_voice_and_a_removed_member_is_put_out(table, open_tab, monkeypatch):
    monkeypatch.setattr(voice_roster, "SILENT_FOR", float("inf"))
    matches.start(table.pk, table.host_id)
    watchers = members(table, 5)
    host, *phones = [Phone(open_tab(table, who)).join() for who in (0, *watchers, new_player())]
    assert host.seats("play") == [4, 5, 6, 7]
    assert [bool(phone.id) for phone in phones] == [True] * 4 + [False] * 2
    roster.remove(table.at_group.group.members.get(player=watchers[0]))
    host.until(lambda orders: len([one for one in orders["people"] if one.get("play")]) == 3)
