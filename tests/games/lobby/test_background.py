"""Searching for a quick match while playing something else."""

import pytest

from games.core.alerts import alert_for
from games.core.loading import load_table
from games.lobby import queue
from games.lobby.models import Ticket
from games.models import Table
from games.tables import hosting, seating
from tests.support.tables import new_player

from .test_quick_match import queued, time_passes

pytestmark = pytest.mark.django_db


@pytest.fixture
def busy(client_for, looking):
    """Someone who is playing the bots while they search."""
    (player,) = queued(1)
    assert client_for(player).post("/quick/check/?do=meanwhile", {"with": "bots"}).url.startswith("/t/")
    looking[player.pk] = Table.objects.get().pk
    return player


def test_they_are_asked_and_their_own_match_waits(busy, client_for):
    assert alert_for(busy.pk).accept is None
    others = queued(3)
    assert queue.check(others[0]).table is None
    assert "being asked" in client_for(others[0]).get("/quick/").text
    table = Table.objects.get(
        slug=client_for(busy).post(alert_for(busy.pk).accept.address, follow=True).context["table"].slug
    )
    assert load_table(table.pk).table.players == {busy.pk, *(other.pk for other in others)}
    assert client_for(busy).get("/").text.count("Resume your match") == 2
    assert alert_for(busy.pk) is None


@pytest.mark.parametrize("says_no", [True, False])
def test_whoever_does_not_come_leaves_the_queue_and_the_rest_keep_their_places(busy, client_for, says_no):
    others = queued(3)
    since = queue.check(others[0]).queued_at
    if says_no:
        client_for(busy).post(alert_for(busy.pk).dismiss.address)
    else:
        time_passes("offered_at", 31)
    assert (queue.check(others[0]).queued_at, queue.waiting_for("classic")) == (since, 3)
    assert queue.check(queued(1)[0]).table


def test_four_who_are_all_elsewhere_are_found_by_the_job(looking):
    for player in (players := queued(4)):
        queue.set_background(player, True)
        looking[player.pk] = 0
    time_passes("seen_at", 60)
    assert queue.check_background()
    assert all(alert_for(player.pk).accept for player in players)


def test_someone_whose_page_has_gone_counts_only_if_they_can_be_pushed(push_service, looking):
    gone, pushed = queued(2)
    push_service.subscribe(pushed)
    for player in (gone, pushed):
        queue.set_background(player, True)
    time_passes("seen_at", 60)
    queue.check_background()
    assert queue.count_searching() == 1
    queue.check(queued(3)[0])
    assert [message["address"] for message in push_service.sent()] == ["/quick/"]


def test_starting_with_bots_seats_nobody_unasked(busy):
    (player,) = queued(1)
    time_passes("queued_at", 20)
    assert load_table(queue.check(player, accept_bots=True).table_id).table.players == {player.pk}
    assert Ticket.objects.get(player=busy).table is None


def test_the_lobby_counts_who_is_playing_and_searching(busy, client_for, looking):
    looking[new_player().pk] = 0
    context = client_for().get("/lobby/").context
    assert (context["playing"], context["searching"]) == (1, 1)


def test_a_match_against_bots_can_be_opened_to_strangers(busy, client_for):
    table = Table.objects.get()
    assert table.slug not in client_for().get("/lobby/").text
    hosting.allow_strangers(table.pk, busy.pk, True)
    assert table.slug in client_for().get("/lobby/").text
    seating.sit(table.pk, (stranger := new_player()).pk, 1)
    assert stranger.pk in load_table(table.pk).table.players
