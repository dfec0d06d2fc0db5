import pytest

from games.groups.standings import group_standings
from tests.games.stats.logs import counted
from tests.support.accounts import player_of
from tests.support.tables import player_at


@pytest.fixture
def group(table):
    group = table.at_group.group
    group.members.update(is_visitor=False)
    return group


@pytest.fixture
def ask(group, client_for):
    def ask(player, do, **form):
        return client_for(player).post(f"{group.get_absolute_url()}members/", {"do": do, **form})

    return ask


@pytest.fixture
def claim(table, group, client_for):
    """B has played once, and again on a new phone, which says that it is B."""
    players, phone = [player_at(table, seat) for seat in range(4)], client_for()
    counted(players, group=group)
    phone.post(f"{group.get_absolute_url()}who/", {"member": group.members.get(player=players[1]).pk})
    counted([players[0], player_of(phone), *players[2:]], group=group)
    return group.members.get(player=player_of(phone))


def matches_of(group, player):
    return {row.players[0]: row.matches for row in group_standings(group).players}.get(player)


def test_a_newcomer_is_asked_their_name_once(table, group, client_for):
    (phone := client_for()).get(group.get_absolute_url())
    phone.post(f"{table.get_absolute_url()}wait/")
    assert "give-name" in phone.get(table.get_absolute_url()).text
    assert (
        "give-name" not in phone.post(f"{group.get_absolute_url()}who/", {"name": "ماجد"}, follow=True).text
    )
    assert player_of(phone).name == "ماجد"


def test_a_claim_takes_effect_when_a_host_confirms_it_and_gives_no_seat_or_account(table, group, claim, ask):
    known = player_at(table, 1)
    for player in (claim.player, known):
        ask(player, f"confirm:{claim.pk}")
    assert matches_of(group, known) == 1
    ask(table.host, f"confirm:{claim.pk}")
    assert (matches_of(group, known), matches_of(group, claim.player)) == (2, None)
    assert (player_at(table, 1), known.participations.count()) == (known, 1)


def test_a_claim_can_be_turned_down(table, group, claim, ask):
    ask(table.host, f"turn-down:{claim.pk}")
    ask(table.host, f"confirm:{claim.pk}")
    assert matches_of(group, claim.player) == 1


def test_a_host_joins_two_entries_and_parts_them_again(table, group, claim, ask):
    for entry, first in ((claim.pk, claim.claims_id), (claim.claims_id, claim.pk)):
        ask(table.host, "join", entry=entry, first=first)
    assert matches_of(group, player_at(table, 1)) == 2
    ask(table.host, f"separate:{claim.claims_id}")
    assert matches_of(group, player_at(table, 1)) == 1


def test_a_claim_on_the_host_makes_no_host_but_a_host_can(table, group, claim, ask):
    ask(table.host, "join", entry=claim.pk, first=group.members.get(player=table.host).pk)
    ask(claim.player, "rename", name="Mine")
    ask(table.host, f"host:{claim.claims_id}")
    ask(player_at(table, 1), "new-season")
    group.refresh_from_db()
    assert (group.name, group.seasons.count()) == ("سهرة الخميس", 1)
