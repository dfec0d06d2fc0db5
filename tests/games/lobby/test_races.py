import pytest

from games.lobby import queue
from games.lobby.models import Ticket
from games.models import Seat, Table
from games.people.merging import merge
from tests.support.tables import new_player
from tests.support.together import on_postgresql, overtaking, together, uncommitted

from .test_quick_match import queued, time_passes

pytestmark = pytest.mark.django_db(transaction=True)


def seated():
    return sorted(Seat.objects.exclude(player=None).values_list("player", flat=True))


def ids(players):
    return [player.pk for player in players]


def search(player):
    queue.enter(player, "classic", with_partner=False)
    queue.check(player)


@on_postgresql
def test_a_table_is_seated_while_another_is_still_being_seated():
    first, second = queued(4), [new_player() for _ in range(4)]
    with uncommitted(queue.check, first[0]):
        for player in second:
            search(player)
        assert queue.check_background() is False
        assert seated() == ids(second)
    assert seated() == ids(first + second)


def test_a_crowd_that_comes_at_once_is_all_seated_once():
    players = [new_player() for _ in range(12)]
    together(*((search, player) for player in players))
    together(*((queue.check, player) for player in players))
    assert (seated(), Table.objects.count()) == (ids(players), 3)


def test_an_offer_that_all_accept_at_once_makes_one_table():
    players = queued(4)
    Ticket.objects.update(in_background=True)
    together((queue.check_background,), *((queue.check, player) for player in players))
    assert Ticket.objects.exclude(offer="").values("offer").distinct().count() == 1
    Ticket.objects.update(in_background=False)
    together(*((queue.check, player) for player in players))
    assert seated() == ids(players)


def test_three_who_ask_for_bots_at_once_share_one_table():
    players = queued(3)
    time_passes("queued_at", 15)
    together(*((lambda player=player: queue.check(player, accept_bots=True),) for player in players))
    assert (seated(), Table.objects.count()) == (ids(players), 1)


@on_postgresql
def test_whoever_cancels_just_in_time_gives_their_place_to_the_next():
    players = queued(5)
    gone = players.pop(2)
    overtaking((queue.leave, gone), (queue.check, players[0]))
    assert seated() == ids(players)


@on_postgresql
def test_a_second_tap_leaves_one_ticket():
    tap = (lambda: queue.enter(player, "classic", with_partner=False),)
    player = new_player()
    assert overtaking(tap, tap)
    assert Ticket.objects.count() == 1


@on_postgresql
def test_someone_who_is_being_seated_cannot_search_again():
    player = queued(4)[0]
    assert not overtaking((queue.check, player), (search, player))
    assert Ticket.objects.get(player=player).table


@on_postgresql
def test_an_invitation_takes_one_partner():
    party = queue.party_for(new_player(), "classic")
    assert not overtaking((queue.join_party, new_player(), party), (queue.join_party, new_player(), party))
    assert Ticket.objects.count() == 2


@on_postgresql
def test_a_guest_who_is_claimed_while_being_seated_keeps_the_seat():
    (guest, *others), account = queued(4), new_player()
    overtaking((queue.check, guest), (merge, guest, account))
    assert seated() == ids([*others, account])


def test_a_poll_that_changes_nothing_only_reads(django_assert_max_num_queries):
    player = queued(3)[0]
    with django_assert_max_num_queries(4) as queries:
        queue.check(player)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
