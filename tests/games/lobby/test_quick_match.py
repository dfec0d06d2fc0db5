from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.models import Ignore
from games.core.declined import Declined
from games.lobby import queue
from games.lobby.models import Ticket
from games.models import Match, Table
from games.stats.counting import count_finished
from games.stats.ratings import UNRATED, rating_of
from games.tables import matches, seating
from tests.games.positions import names_at
from tests.support.accounts import register
from tests.support.tables import new_player, waiting_table
from tests.support.together import together

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}


def queued(count, preset="classic", registered=False):
    players = [new_player(f"{preset} {n}") for n in range(count)]
    for player in players:
        if registered:
            register(player, f"{player.pk}@example.com")
        queue.enter(player, preset, with_partner=False)
    return players


def time_passes(field, seconds):
    Ticket.objects.update(**{field: F(field) - timedelta(seconds=seconds)})


def test_four_first_visitors_are_seated_together_with_one_tap_each(client_for):
    browsers = [client_for() for _ in range(4)]
    for browser in browsers:
        assert "Looking for players" in browser.post("/quick/", {"preset": "majlis"}, follow=True).text
    assert all(browser.post("/quick/check/", headers=HTMX)["HX-Refresh"] for browser in browsers)
    sent_to = {browser.get("/quick/").url for browser in browsers}
    table = Table.objects.get()
    assert sent_to == {table.get_absolute_url()}
    assert (table.match.rules["preset"], table.match.matchmade, table.match.rated) == ("majlis", True, False)


def test_only_four_registered_players_are_rated():
    assert queue.check(queued(4, registered=True)[0]).table.match.rated


@pytest.mark.parametrize("blocks", [True, False])
def test_a_block_keeps_two_apart_and_a_mute_does_not(blocks):
    one, other, *_ = queued(4)
    Ignore.objects.create(player=other, other=one, blocks=blocks)
    assert (queue.check(one).table is None) == blocks


def test_a_blocked_player_cannot_follow_to_a_public_table():
    table, follower = waiting_table(), new_player()
    Table.objects.update(public=True)
    Ignore.objects.create(player=table.host, other=follower, blocks=True)
    with pytest.raises(Declined):
        seating.sit(table.pk, follower.pk, 1)


def test_presets_do_not_mix():
    queued(2, "majlis")
    assert queue.check(queued(3)[0]).table is None


def test_someone_whose_page_has_gone_quiet_is_passed_over_until_it_is_back():
    away = queued(1)[0]
    time_passes("seen_at", 6)
    assert queue.check(queued(3)[0]).table is None
    assert queue.check(away).table


def test_bots_are_offered_after_15_seconds_and_take_only_the_empty_seats(client_for):
    browser = client_for(queued(2)[0])
    assert "start-with-bots" not in browser.post("/quick/check/", {"do": "bots"}, headers=HTMX).text
    assert not Table.objects.exists()
    time_passes("queued_at", 15)
    assert "start-with-bots" in browser.post("/quick/check/", headers=HTMX).text
    arrived = browser.post("/quick/check/", {"do": "bots"}, follow=True)
    assert arrived.redirect_chain[-1][0] == Table.objects.get().get_absolute_url()
    assert names_at(Table.objects.get()).count(None) == 2


def test_partners_wait_for_each_other_and_sit_opposite(client_for):
    me, partner = client_for(new_player("Me")), client_for(new_player("Partner"))
    link = me.post("/quick/", {"with": "partner"}, follow=True).context["link"]
    strangers = queued(3)
    assert queue.check(strangers[0]).table is None
    queue.leave(strangers[2])

    assert "<bdi>Me</bdi>" in partner.get(link).text
    partner.post(link)
    assert client_for().post(link).status_code == 410
    assert set(names_at(queue.check(strangers[0]).table)[::2]) == {"Me", "Partner"}


def test_cancelling_leaves_the_queue(client_for):
    client_for(queued(1)[0]).post("/quick/check/", {"do": "cancel"})
    assert queue.check(queued(3)[0]).table is None


def test_a_running_quick_match_comes_before_a_new_search(client_for):
    player = queued(4)[0]
    table = queue.check(player).table
    assert client_for(player).post("/quick/").url == table.get_absolute_url()


def test_a_leaver_is_kept_waiting_and_told_why(client_for, monkeypatch):
    others = queued(3)
    monkeypatch.setattr(queue, "queue_opens_at", lambda player: timezone.now() + timedelta(minutes=2))
    assert "left quick matches" in client_for().post("/quick/", follow=True).text
    assert queue.check(others[0]).table is None


def test_nobody_else_may_take_a_seat_left_in_a_rated_match():
    player = queued(4, registered=True)[0]
    table = queue.check(player).table
    seating.leave(table.pk, player.pk)
    for seat in table.seats.filter(player=None):
        with pytest.raises(Declined):
            seating.sit(table.pk, new_player().pk, seat.number)
    assert table.seats.filter(player=None).count() == 1


def test_visitors_with_no_ticket_are_sent_to_the_lobby(client_for):
    assert client_for().post("/quick/check/", follow=True).redirect_chain[-1][0] == "/lobby/"


@pytest.mark.django_db(transaction=True)
def test_nine_checking_at_once_make_two_tables_and_nobody_sits_twice():
    together(*((queue.check, player) for player in queued(9)))
    seated = list(Table.objects.values_list("seats__player", flat=True))
    assert (Match.objects.count(), len(seated), len(set(seated) - {None})) == (2, 8, 8)


def test_whoever_is_left_alone_goes_free(client_for):
    me, *others = queued(4, registered=True)
    table, client = queue.check(me).table, client_for(me)
    assert "lowers your rating" in client.get(table.get_absolute_url()).text
    for other in others:
        seating.leave(table.pk, other.pk)
    assert "costs you nothing" in client.get(table.get_absolute_url()).text
    assert client.post("/quick/").url == "/quick/"
    count_finished()
    assert (rating_of(me.pk), me.results.get().walked_out_at) == (UNRATED, None)


def test_the_result_shows_the_change_of_rating(transactional_db, open_tab):
    table = queue.check(queued(4, registered=True)[0]).table
    tab = open_tab(table, 0)
    matches.concede(table.match, 0)
    change = table.match.settlement.results.get(participant__seat=0).rating_change
    tab.until(lambda: f">{change}<" in tab.panels["sheet"])
    assert "A rematch is not rated" in tab.panels["sheet"]


def test_partners_who_came_together_are_noted():
    queue.enter(one := new_player(), "classic", with_partner=True)
    queue.join_party(other := new_player(), one.ticket.party)
    match = queue.check(queued(2)[0]).table.match
    assert {each.player for each in match.participants.filter(chose_partner=True)} == {one, other}
