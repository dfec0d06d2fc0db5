"""The private link that moves a seat to another device."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Ignore, Player
from games.core.declined import Declined
from games.core.loading import load_table
from games.models import Table
from games.play import handover
from games.tables import seating
from tests.games.positions import names_at, table_of_four
from tests.support.page import cards_in
from tests.support.tables import new_player, player_at, started_table, waiting_table


def seat_link(client, table):
    dialog = client.get(f"{table.get_absolute_url()}seat-link/").text
    return re.search(r'value="http://testserver(/t/.+?)"', dialog)[1]


def test_it_moves_the_seat_its_cards_its_name_and_the_hosts_rights(client_for):
    table = table_of_four()
    phone, tablet, names = client_for(table.host), client_for(), names_at(table)
    cards = cards_in(phone.get(table.get_absolute_url()).text)
    assert cards_in(tablet.post(seat_link(phone, table), follow=True).text) == cards
    assert cards_in(phone.get(table.get_absolute_url()).text) == {"JD"}  # the face-up card
    assert names_at(table) == names
    assert Table.objects.get().host == player_at(table, 0) != table.host


def test_a_preview_of_the_link_moves_nothing_and_shows_no_card(client_for):
    table = table_of_four()
    page = client_for().get(seat_link(client_for(table.host), table)).text
    assert 'data-action="take-seat"' in page
    assert (cards_in(page), player_at(table, 0)) == (set(), table.host)


@pytest.mark.parametrize("make_table", [waiting_table, table_of_four])
def test_it_works_once_even_if_the_seat_comes_back(client_for, make_table):
    table = make_table()
    phone, tablet = client_for(table.host), client_for()
    link = seat_link(phone, table)
    tablet.post(link)
    assert client_for().post(link).status_code == 410
    phone.post(seat_link(tablet, table))
    assert client_for().post(link).status_code == 410
    assert player_at(table, 0) == table.host


def test_it_expires(client_for, monkeypatch):
    table = table_of_four()
    link = seat_link(client_for(table.host), table)
    monkeypatch.setattr(handover, "LINK_LIFE", timedelta(seconds=-1))
    assert "This seat link has expired" in client_for().post(link).text


def test_an_altered_link_moves_no_seat(client_for):
    table, other = table_of_four(), waiting_table()
    seating.sit(other.pk, table.host_id, 1)
    link = seat_link(client_for(table.host), table)
    for_another_seat = link.replace(f"/{table.host_id}.", f"/{player_at(table, 1).pk}.")
    altered = [link[:-3] + "/", link.replace(table.slug, other.slug), for_another_seat, link[:-1] + "%00م/"]
    assert [client_for().post(link).status_code for link in altered] == [410] * 4


def test_someone_at_the_table_cannot_take_a_second_seat(client_for):
    table = table_of_four()
    answer = client_for(player_at(table, 1)).post(seat_link(client_for(table.host), table))
    assert (answer.status_code, player_at(table, 0)) == (409, table.host)


def test_a_stranger_gets_no_link_not_even_for_an_empty_seat(client_for):
    address = f"{waiting_table().get_absolute_url()}seat-link/"
    assert [client_for(who).get(address).status_code for who in (None, new_player())] == [404, 404]


def test_a_guests_match_goes_with_the_seat_and_the_clock_runs_on(client_for):
    table = table_of_four()
    before = Table.objects.get().resumed_at
    client_for().post(seat_link(client_for(table.host), table))
    assert table.match.participants.get(seat=0).player == player_at(table, 0) != table.host
    assert Table.objects.get().resumed_at == before


def test_a_seat_does_not_move_away_from_a_mute_and_takes_its_blocks_along(db):
    table, taker = started_table((0, 1)), new_player()
    giver = player_at(table, 1)
    Ignore.objects.create(player=table.host, other=giver, blocks=True)
    Player.objects.filter(pk=giver.pk).update(muted_until=timezone.now() + timedelta(hours=1))
    with pytest.raises(Declined):
        seating.hand_over(table.pk, giver.pk, taker.pk)
    Player.objects.update(muted_until=None)
    seating.hand_over(table.pk, giver.pk, taker.pk)
    assert load_table(table.pk).table.seats[0].ignores == {taker.pk}
