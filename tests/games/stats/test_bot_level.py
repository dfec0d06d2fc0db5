import pytest

from games.models import Match, Table
from games.play.modes import Casual
from games.stats.bot_level import bot_level_of
from games.stats.counting import count_finished
from games.tables import matches, seating, setup
from games.tables.opening import open_table
from tests.support.tables import dealt_state, new_player

from .logs import counted, missed

pytestmark = pytest.mark.django_db


def start(player, level):
    table = open_table(Casual, {0: player.pk}, level=level)
    matches.start(table.pk, player.pk)
    dealt_state(table)
    return Table.objects.get(pk=table.pk)


def end(table, winner=0):
    matches.concede(Match.objects.get(table=table), 1 - winner)
    count_finished()


def test_a_win_counts_for_its_own_level_and_those_below():
    player, numbers = new_player(), []
    for level, winner in (("easy", 1), ("easy", 0), ("easy", 0), ("expert", 0), ("easy", 0)):
        end(start(player, level), winner)
        numbers.append(bot_level_of(player).number)
    assert numbers == [1, 2, 2, 4, 4]


def test_a_match_counts_at_the_weakest_level_that_it_had():
    table = start(player := new_player(), "normal")
    for level in ("easy", "expert"):
        setup.adjust_alone(table.pk, player.pk, "level", level)
    assert Match.objects.get().earned_level == "easy"


def test_a_match_with_a_hint_or_with_company_does_not_count(open_tab):
    hinted = start(player := new_player(), "expert")
    tab = open_tab(hinted, player)
    assert "move" in tab.tell("hint", ask=1)[-1]
    setup.adjust_alone(hinted.pk, player.pk, "level", "easy")
    shared = open_table(Casual, {0: player.pk})
    seating.sit(shared.pk, new_player().pk, 2)
    matches.start(shared.pk, player.pk)
    for table in (hinted, shared):
        end(table)
    assert bot_level_of(player).number == 1


def test_a_match_that_the_computer_played_for_them_does_not_count():
    counted([player := new_player(), None, None, None], turns=missed(0, 40), earned_level="expert")
    assert bot_level_of(player).number == 1
