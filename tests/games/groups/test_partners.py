import random

import pytest

from games.core.declined import Declined
from games.core.state import Waiter
from games.groups import line
from games.groups.draw import begin_draw, draw_at, end_draw
from games.groups.models import GroupTable
from games.groups.turns import allot, next_four, parties
from games.tables import seating
from tests.games.positions import names_at
from tests.games.stats.logs import log_match
from tests.support.tables import new_player, player_at

from .test_groups import goes_on, team_1_loses, wait


def teams(names):
    return {frozenset(names[0::2]), frozenset(names[1::2])}


def pair_up(table, *names):
    ids = {member.player.name: member.player_id for member in line.line_at(table)}
    for one, other in (names, names[::-1]):
        line.choose_partner(table.pk, ids[one], str(ids[other]))


def test_a_pair_sits_together_at_the_later_ones_turn(table):
    wait(table, "EFGH")
    pair_up(table, "E", "H")
    team_1_loses(table)
    assert set(goes_on(table)[1::2]) == set("FG")
    team_1_loses(table)
    assert set(goes_on(table)[1::2]) == set("EH")


def test_nobody_is_made_a_partner_unasked(table):
    wait(table, "EFG")
    first, _second, third = line.line_at(table)
    line.choose_partner(table.pk, third.player_id, str(first.player_id))
    team_1_loses(table)
    assert set(goes_on(table)[1::2]) == set("EF")


@pytest.mark.parametrize("seed", range(40))
def test_any_four_in_line_make_a_table_and_no_pair_is_split(seed):
    rng = random.Random(seed)
    players = rng.sample(range(1, 10), rng.randint(4, 9))
    pairs = [players[n : n + 2] for n in range(0, 2 * rng.randint(0, len(players) // 2), 2)]
    wants = {one: other for pair in pairs for one, other in (pair, pair[::-1])}
    waiting = [Waiter(one, "", "", 0, wants=wants.get(one)) for one in sorted(players)]
    assert sorted(one for party in parties(waiting) for one in party) == sorted(players)
    assert len(set(next_four(waiting).values())) == 4
    for seats in (next_four(waiting), allot(waiting, rng.sample(range(4), rng.randint(1, 4)))):
        assert all(seats[(seat + 2) % 4] == wants[one] for seat, one in seats.items() if one in wants)


def test_the_first_two_jacks_are_partners_and_three_draws_give_three_pairings(table):
    seen = []
    for _ in range(3):
        before = names_at(table)
        begin_draw(table.pk, table.host_id)
        cards = draw_at(GroupTable.objects.get()).cards.split()
        end_draw(table.pk)
        assert {before[n % 4] for n, card in enumerate(cards) if card[0] == "J"} in teams(names_at(table))
        assert teams(names_at(table)) not in seen
        seen.append(teams(names_at(table)))
        log_match([player_at(table, seat) for seat in range(4)], group=table.at_group.group)


def test_only_the_host_draws_and_a_second_tap_changes_nothing(table):
    with pytest.raises(Declined):
        begin_draw(table.pk, player_at(table, 1).pk)
    begin_draw(table.pk, table.host_id)
    first = GroupTable.objects.get().draw
    begin_draw(table.pk, table.host_id)
    assert GroupTable.objects.get().draw == first


def test_a_draw_is_void_when_someone_else_has_sat_down(table):
    log_match([player_at(table, seat) for seat in range(4)], group=table.at_group.group)
    begin_draw(table.pk, table.host_id)
    seating.leave(table.pk, player_at(table, 3).pk)
    seating.sit(table.pk, new_player("E").pk, 3)
    end_draw(table.pk)
    assert "".join(names_at(table)) == "ABCE"
