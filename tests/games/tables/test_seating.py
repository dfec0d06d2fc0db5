import pytest

from accounts.models import Player
from games.core.declined import Declined
from games.models import Match, Table
from games.tables import matches, seating
from tests.games.positions import EVERYONE, names_at, table_of_four
from tests.support.page import cards_in
from tests.support.tables import new_player, player_at, started_table, waiting_table
from tests.support.together import together


def sit(client, table, seat):
    return client.post(f"{table.get_absolute_url()}sit/", {"seat": seat}, follow=True)


def leave(client, table):
    return client.post(f"{table.get_absolute_url()}leave/")


def test_play_now_makes_a_guest_and_starts_the_shuffle_at_once(client_for):
    page = client_for().post("/play/", {"with": "bots"}, follow=True)
    table = Table.objects.get()
    assert page.redirect_chain == [(table.get_absolute_url(), 302)]
    assert names_at(table) == [Player.objects.get().name, None, None, None]
    assert (table.code, len(cards_in(page.text))) == (None, 0)
    assert 'data-phase="shuffle"' in page.text


def test_play_with_friends_gives_a_link_a_code_and_free_seats(client_for):
    page = client_for().post("/play/", {"with": "friends"}, follow=True).text
    table = Table.objects.get()
    assert f'value="http://testserver/t/{table.slug}/"' in page
    assert f'data-code="{table.code}"' in page
    assert (page.count('data-action="sit"'), page.count('data-action="start"')) == (3, 1)


def test_looking_makes_no_guest(client_for):
    table = waiting_table()
    assert [client_for().get(path).status_code for path in ("/", table.get_absolute_url())] == [200, 200]
    assert Player.objects.count() == 1


def test_a_friend_chooses_a_seat_and_may_change_it(client_for):
    table, friend = waiting_table(), client_for(new_player("Friend"))
    sit(friend, table, 1)
    sit(friend, table, 2)
    sit(friend, table, 2)
    assert names_at(table) == ["أبو فهد", None, "Friend", None]


@pytest.mark.parametrize("seat", ["", "4", "-1", "1.0", "١", "\0", "one"])
def test_there_are_only_four_seats(client_for, seat):
    assert "Choose one of the free seats." in sit(client_for(), waiting_table(), seat).text
    assert Player.objects.count() == 1


def test_a_full_table_says_so(client_for):
    table = waiting_table(EVERYONE)
    before, page = names_at(table), sit(client_for(), table, 1).text
    assert "This table is full" in page
    assert "Someone has just taken that seat." in page
    assert names_at(table) == before


def test_of_two_guests_at_the_last_seat_one_gets_it(transactional_db):
    table, guests = waiting_table((0, 1, 2)), [new_player("One"), new_player("Other")]
    seated = together(*((seating.sit, table.pk, guest.pk, 3) for guest in guests))
    assert sorted(seated) == [False, True]
    assert player_at(table, 3) == guests[seated.index(True)]


def test_a_guest_and_a_bot_at_the_last_seat_start_one_match(transactional_db):
    table, guest = waiting_table((0, 1, 2)), new_player()
    start = (matches.start, table.pk, table.host_id)
    seated, *started = together((seating.sit, table.pk, guest.pk, 3), start, start)
    assert (sorted(started), Match.objects.count()) == ([False, True], 1)
    assert seated
    assert guest in (player_at(table, 3), table.seats.get(number=3).newcomer)


def test_only_the_host_starts_and_everyone_sees_it(open_tab, no_timers):
    table = waiting_table((0, 2))
    host, partner = open_tab(table, 0), open_tab(table, 2)
    assert partner.do("start") == "Only the host can do that."
    assert host.do("start") == ""
    assert len(cards_in(partner.catch_up().panels["hand"])) == 5
    assert host.do("start") == "The match has already started."


def test_a_host_who_leaves_passes_the_table_on(client_for):
    table = waiting_table((0, 2))
    host = client_for(table.host)
    assert [leave(host, table).url, leave(host, table).url, leave(client_for(), table).url] == ["/"] * 3
    assert Table.objects.get().host == player_at(table, 2)


def test_the_next_to_sit_at_an_emptied_table_is_its_host(client_for):
    table, friend = waiting_table(), new_player()
    leave(client_for(table.host), table)
    sit(client_for(friend), table, 3)
    assert Table.objects.get().host == friend


def test_a_hand_in_play_is_shown_again_only_to_whoever_left_it(client_for):
    table = table_of_four()
    leaver = client_for(player_at(table, 1))
    cards = cards_in(leaver.get(table.get_absolute_url()).text)
    leave(leaver, table)
    assert cards_in(sit(client_for(), table, 1).text) == {"JD"}  # the face-up card
    assert cards_in(sit(leaver, table, 1).text) == cards


def test_nobody_sees_two_seats_cards_in_one_match(db):
    table = table_of_four()
    one, other = player_at(table, 1).pk, player_at(table, 2).pk
    seating.leave(table.pk, one)
    with pytest.raises(Declined):
        seating.sit(table.pk, other, 1)
    seating.leave(table.pk, other)
    with pytest.raises(Declined):
        seating.sit(table.pk, other, 1)
    seating.sit(table.pk, other, 2)
    assert names_at(table) == ["أبو فهد", None, "مُحَمَّد", "سعد_99"]


def test_the_home_page_leads_back_to_an_unfinished_match(client_for):
    table = started_table()
    host = client_for(table.host)
    assert table.get_absolute_url() in host.get("/").text
    matches.concede(table.match, 0)
    Table.objects.update(code=None)  # nobody will come
    assert table.get_absolute_url() not in host.get("/").text


def test_guests_who_sit_down_together_never_look_alike(client_for):
    for _ in range(10):
        table = waiting_table()
        for seat in (1, 2, 3):
            sit(client_for(), table, seat)
        assert len({player_at(table, seat).avatar for seat in range(4)}) == 4
