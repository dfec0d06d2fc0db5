"""Which player a session is, for pages and for sockets."""

from datetime import timedelta
from unittest import mock

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.guests import player_id_from
from accounts.models import Player, User
from tests.support.accounts import cookies_of, player_of, register, sign_in, sign_up
from tests.support.tables import new_player


def test_a_guest_s_cookie_is_worth_nothing_once_the_player_has_an_account(client_for):
    guest = new_player()
    here, copy = client_for(guest), client_for(guest)
    before = cookies_of(here)
    sign_up(here)
    assert player_id_from(before) is None
    assert player_of(copy) is None
    assert not copy.get("/me/").context["me"]


def test_the_next_guest_after_a_sign_out_inherits_nothing(client_for):
    player, client = register(), client_for(new_player())
    sign_in(client)
    signed_in = cookies_of(client)
    client.post("/accounts/logout/")
    assert (player_id_from(signed_in), player_of(client)) == (None, None)
    client.post("/name/", {"name": "Next"})
    assert (player_of(client).name, player_of(client).user) == ("Next", None)
    assert Player.objects.get(pk=player.pk).name == "Fahad"


@pytest.mark.parametrize("change", [{"is_active": False}, {"password": "another hash"}])
def test_a_lapsed_sign_in_is_nobody_and_plays_on_as_a_new_guest(client_for, change):
    client = client_for(player := register())
    User.objects.update(**change)
    assert player_of(client) is None
    client.post("/name/", {"name": "Next"})
    assert player_of(client) not in (None, player)


def test_an_account_whose_player_was_deleted_gets_another(client_for):
    client = client_for(player := register())
    Player.objects.all().delete()
    client.post("/name/", {"name": "Again"})
    assert player_of(client).user == player.user


@pytest.mark.parametrize("make", [new_player, register])
def test_knowing_the_player_takes_two_queries(client_for, make, django_assert_num_queries):
    client = client_for(make())
    client.get("/name/")  # the site notice is now in the cache
    with django_assert_num_queries(2):
        client.get("/name/")


def test_each_device_is_renewed_once_a_day(client_for, django_assert_num_queries):
    player = register()
    devices = [client_for(player), client_for(player)]
    later = timezone.now() + timedelta(days=2)
    with mock.patch.object(timezone, "now", return_value=later):
        assert all("sessionid" in device.get("/name/").cookies for device in devices)
        with django_assert_num_queries(2):
            assert "sessionid" not in devices[0].get("/name/").cookies
    assert Player.objects.get().seen_at == later
    assert {session.expire_date for session in Session.objects.all()} == {later + timedelta(days=365)}


def test_a_late_request_with_the_old_cookie_does_not_undo_a_sign_in(client_for):
    client, other_tab = client_for(new_player()), client_for()
    other_tab.cookies.load(cookies_of(client))
    sign_up(client)
    assert "sessionid" not in other_tab.get("/").cookies
    assert client.post("/accounts/logout/").cookies["sessionid"].value == ""
