import pytest

from engine.bots import Reason
from games.hints.wording import REASONS
from games.tables import seating
from tests.games.positions import ORDINARY
from tests.support.tables import new_player, player_at, started_table

pytestmark = pytest.mark.usefixtures("no_timers")


def ask(tab):
    return tab.tell("hint", ask=True)[0]


def test_every_reason_has_words():
    assert set(REASONS) == set(Reason)


def test_alone_a_hint_is_a_legal_move_with_its_reason_and_makes_no_move(open_tab):
    tab = open_tab(started_table(deck=ORDINARY, moves="0 sun"), 0, "ar")
    assert tab.tell("hint") == [{"offered": True}]
    hint = ask(tab)
    assert hint["move"] in tab.moves
    assert hint["seen"] == tab.seen
    assert not hint["why"].isascii()
    tab.play(hint["move"])
    assert "دورك" in ask(tab)["declined"]


def test_there_are_none_where_another_person_plays_or_has_played(open_tab):
    table = started_table((0, 1))
    tab = open_tab(table, 0)
    assert tab.tell("hint") == [{"offered": False}]
    assert "only for playing alone" in ask(tab)["declined"]
    seating.leave(table.pk, player_at(table, 1).pk)
    tab = open_tab(table, 0)
    assert tab.tell("hint") == [{"offered": False}]
    assert "only for playing alone" in ask(tab)["declined"]


def test_a_spectator_gets_none(open_tab):
    assert list(ask(open_tab(started_table(), new_player()))) == ["declined"]
