"""What each sanction does to a player."""

from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from games.groups.line import wait_in_line
from games.groups.models import Member
from games.lobby import queue
from games.lobby.models import Ticket
from games.models import Table
from moderation.models import Sanction
from tests.games.voice.phone import Phone, seats
from tests.support.accounts import claim_guest, player_of, register, sign_in, sign_up
from tests.support.local_socket import Closed
from tests.support.page import cards_in, text_of
from tests.support.tables import make_majlis, new_player, player_at, started_table, waiting_table

from .staff import card_of, decide, page_of


def group_table():
    table = waiting_table()
    make_majlis(table)
    table.save()
    return table


def test_a_warning_shows_in_the_player_s_language_until_it_is_acknowledged(client_for, moderator):
    table = waiting_table()
    client = client_for(table.host, language="ar")
    decide(moderator, table.host, "warn", offence="cheating", words="Last time")
    for address in ("/", table.get_absolute_url()):
        assert "غش Last time" in text_of(client.get(address).text)
    first = Sanction.objects.get()
    decide(moderator, table.host, "warn", words="One more")
    home = client.post(f"/me/safety/read/{first.pk}/", {"next": "//elsewhere.example"}, follow=True).text
    assert ("Last time" in home, "One more" in home) == (False, True)
    assert "Last time" in client.get("/me/safety/").text


def test_a_new_name_is_locked_until_the_sanction_is_lifted(client_for, moderator):
    client = client_for(player := new_player("Rude"))
    decide(moderator, player, "rename", name="Polite", offence="name")
    assert "locked your name" in client.post("/name/", {"name": "Rude"}).text
    assert "locked your name" in sign_up(client, name="Rude").text
    assert client.post("/name/", {"name": "Polite", "avatar": "wolf"}).status_code == 302
    assert (player_of(client).name, Sanction.objects.get().old_name) == ("Polite", "Rude")
    moderator.post(page_of(Sanction.objects.get()))
    client.post("/name/", {"name": "Kind"})
    assert player_of(client).name == "Kind"


def test_of_two_mutes_the_longer_holds_until_it_is_lifted(moderator):
    player = new_player()
    for length in ("ever", "1"):
        decide(moderator, player, "mute", length=length)
    short, long = Sanction.objects.all()
    for lifted, until in ((None, long.until), (long, short.until), (short, None)):
        if lifted:
            moderator.post(page_of(lifted))
        player.refresh_from_db()
        assert player.muted_until == until


@pytest.mark.parametrize("registered", [False, True], ids=["guest", "account"])
def test_a_ban_shuts_every_way_in_but_not_the_player_s_data(client_for, moderator, registered):
    table, player = group_table(), register() if registered else new_player()
    client, at = client_for(player), table.get_absolute_url()
    decide(moderator, player, "ban", words="Enough")
    ways_in = [
        *("/", "/play/", "/join/", "/quick/", "/quick/with/x/", "/lobby/", "/name/", card_of(table.host)),
        *(
            at,
            f"{at}sit/",
            f"{at}wait/",
            f"{at}seat/x/",
            "/majlis/new/",
            table.at_group.group.get_absolute_url(),
        ),
    ]
    for address in ways_in:
        page = client.post(address, {"seat": "1"})
        assert (page.status_code, "Enough" in page.text, "Until " in page.text) == (403, True, True), address
    assert client.post("/quick/check/", headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert player_of(client) is None
    assert {client.get(address).status_code for address in ("/me/", "/me/data.json", "/me/delete/")} == {200}


def test_a_ban_empties_the_player_s_places_and_ends_by_itself(
    client_for, moderator, django_capture_on_commit_callbacks
):
    table, majlis = started_table((0, 1)), group_table()
    player = player_at(table, 1)
    queue.enter(player, "classic", with_partner=False)
    wait_in_line(majlis.pk, player.pk)
    with django_capture_on_commit_callbacks(execute=True):
        decide(moderator, player, "ban", length="1")
    assert (player_at(table, 1), Ticket.objects.count()) == (None, 0)
    assert Member.objects.get(player=player).waiting_since is None
    client = client_for(player)
    with mock.patch.object(timezone, "now", return_value=timezone.now() + timedelta(minutes=61)):
        assert client.post("/play/", {"with": "friends"}).status_code == 302


@pytest.mark.parametrize("way", ["up", "in"])
def test_a_guest_s_ban_survives_signing(client_for, moderator, django_capture_on_commit_callbacks, way):
    table, client = waiting_table(), client_for(guest := new_player())
    decide(moderator, guest, "ban", length="ever")
    with django_capture_on_commit_callbacks(execute=True):
        sign_up(client) if way == "up" else (register(table.host), claim_guest(client))
    other_device = client_for()
    sign_in(other_device)
    for browser in (client, other_device):
        assert "For good" in browser.get("/").text
    assert player_at(table, 0) == (None if way == "in" else table.host)


def test_a_banned_account_does_not_get_a_guest_s_seat(
    client_for, moderator, django_capture_on_commit_callbacks
):
    table = waiting_table()
    decide(moderator, register(), "ban")
    with django_capture_on_commit_callbacks(execute=True):
        claim_guest(client_for(table.host))
    assert player_at(table, 0) is None


def test_a_mute_reaches_an_open_socket_and_says_why(open_tab, moderator):
    table = started_table((0, 1))
    host, rude = open_tab(table, 0), open_tab(table, 1, "ar")
    rude.tell("chat")
    listener, _ = Phone(host).join(), Phone(rude).join()
    assert listener.seats("play") == [1]
    decide(moderator, player_at(table, 1), "mute", offence="cheating")
    listener.until(lambda orders: not seats(orders, "play"))
    rude.until(lambda: rude.topics["notice"])
    assert "غش" in rude.topics["notice"][0]["text"]
    assert any("declined" in heard for heard in rude.tell("chat", phrase="salam"))
    assert host.heard("notice") == []


def test_a_ban_closes_an_open_socket_and_the_next_one_gets_no_cards(open_tab, moderator):
    table = started_table((0, 1), dealer=0)
    player, tab = player_at(table, 1), open_tab(table, 1)
    assert cards_in(tab.panels["hand"])
    decide(moderator, player, "ban")
    with pytest.raises(Closed):
        tab.until(lambda: False)
    assert "banned you" in tab.topics["notice"][0]["text"]
    table.seats.filter(number=1).update(player=player)  # as if they sat down while the ban was being stored
    again = open_tab(table, player)
    assert not cards_in(again.panels["hand"])
    assert "not seated" in again.play("pass")


def test_closing_a_table_tells_its_players_and_abandons_the_match(open_tab, moderator):
    table = started_table((0, 1))
    tab = open_tab(table, 0)
    assert "Close this table" in text_of(moderator.get(page_of(table)).text)
    moderator.post(page_of(table))
    with pytest.raises(Closed):
        tab.until(lambda: False)
    assert "closed a table" in tab.topics["notice"][0]["text"]
    table.match.refresh_from_db()
    assert (Table.objects.count(), table.match.winner, bool(table.match.finished_at)) == (0, None, True)
