"""An account that already has a player claims a guest."""

from unittest import mock

import pytest
from django.utils import timezone

from accounts.models import Player
from games.core.declined import Declined
from games.groups.models import Group, Member
from games.lobby.models import Ticket
from games.models import Move
from games.stats.counting import count_finished
from games.stats.models import Career
from games.tables import seating
from tests.support.accounts import claim_guest, player_of, register, sign_up
from tests.support.tables import new_player, play_until, player_at, started_table, waiting_table

from .history import finished_match

pytestmark = pytest.mark.usefixtures("db")


def holders(table):
    return [seat.player for seat in table.seats.all()]


def counted(player):
    return sum(career.matches for career in Career.objects.filter(player=player))


def test_a_host_keeps_seat_rights_and_moves_in_the_middle_of_a_hand(client_for):
    table, player = started_table(people=(0, 1), moves="0 pass, 1 pass"), register()
    guest, other, version = table.host, player_at(table, 1), table.version
    claim_guest(client := client_for(guest))
    table.refresh_from_db()
    assert player_of(client) == table.host == player
    assert holders(table) == [player, other, None, None]
    assert [move.player for move in table.match.moves.all()] == [player, other]
    assert list(table.match.participants.values_list("player", "left_at_seq")) == [
        (player.pk, None),
        (other.pk, None),
    ]
    assert table.version > version
    assert not Player.objects.filter(pk=guest.pk).exists()


@pytest.mark.parametrize(("named", "kept"), [(True, ("Fahad", "lion")), (False, ("سعد_99", "wolf"))])
def test_an_account_that_has_neither_played_nor_typed_a_name_takes_the_guest_s(client_for, named, kept):
    register(named=named)
    claim_guest(client_for(new_player("سعد_99", "wolf")))
    assert Player.objects.values_list("name", "avatar").get() == kept


def test_two_matches_stay_two_at_a_sign_up_and_join_three_at_a_claim_guest(client_for):
    first, second = new_player(), new_player()
    for player in (first, first, second, second):
        finished_match(player)
    count_finished()
    sign_up(client_for(first))
    assert counted(first) == 2
    finished_match(first)
    count_finished()
    for client in (client_for(second), client_for(second)):
        claim_guest(client)
        assert counted(first) == first.participations.count() == 5


@pytest.mark.parametrize("make", [waiting_table, started_table])
def test_an_account_at_the_same_table_keeps_its_own_seat_and_gains_the_host_s_rights(client_for, make):
    table = make(people=(0, 1, 2))
    player = register(player_at(table, 2))
    claim_guest(client_for(table.host))
    table.refresh_from_db()
    assert holders(table) == [None, player_at(table, 1), player, None]
    assert table.host == player
    assert list(player.participations.values_list("seat", flat=True)) == [2] * bool(table.match)


def test_an_account_that_held_another_seat_in_this_match_gets_neither(client_for):
    table = started_table(people=(0, 1, 2), moves="0 pass")
    player = register(player_at(table, 1))
    seating.leave(table.pk, player.pk)
    claim_guest(client_for(table.host))
    table.refresh_from_db()
    assert holders(table) == [None, None, table.host, None]
    assert Move.objects.get().player is None
    for seat in (0, 1):
        with pytest.raises(Declined):
            seating.sit(table.pk, player.pk, seat)


def test_a_seat_played_under_both_names_is_one_unbroken_part(client_for):
    table, guest = started_table(people=(0, 1), moves="0 pass, 1 pass"), new_player()
    player = register(player_at(table, 1))
    seating.leave(table.pk, player.pk)
    play_until(table, lambda state: state.hand.result)
    seating.sit(table.pk, guest.pk, 1)
    claim_guest(client_for(guest))
    assert player_at(table, 1) == player
    assert player.participations.values_list("seat", "first_seq", "left_at_seq").get() == (1, 0, None)


def test_signing_in_forgets_neither_a_removal_nor_cards_seen(client_for):
    table, elsewhere, player = started_table(people=(0, 1)), waiting_table(), register()
    guest = player_at(table, 1)
    seating.leave(table.pk, guest.pk)
    elsewhere.barred.add(guest)
    claim_guest(client_for(guest))
    assert table.seats.get(number=1).past_players.get() == player
    assert elsewhere.barred.get() == player


def test_groups_and_the_place_in_the_queue_come_along(client_for):
    guest, player, now = new_player(), register(), timezone.now()
    shared, own = (Group.objects.create(name=name, rules={}, clock=0) for name in ("shared", "own"))
    Member.objects.create(group=shared, player=player)
    Member.objects.create(group=shared, player=guest, waiting_since=now)
    Member.objects.create(group=own, player=guest)
    _, waiting = (Ticket.objects.create(player=one, preset="classic", rating=0) for one in (player, guest))
    claim_guest(client_for(guest))
    assert dict(player.memberships.values_list("group", "waiting_since")) == {shared.pk: now, own.pk: None}
    assert Ticket.objects.values_list("pk", "player").get() == (waiting.pk, player.pk)


def test_a_merge_that_fails_changes_nothing(client_for):
    table = started_table()
    register()
    with mock.patch("games.stats.player_data.recount_players", side_effect=KeyError), pytest.raises(KeyError):
        claim_guest(client_for(table.host))
    assert player_at(table, 0) == table.host == table.match.participants.get().player
