"""A friend signs in or up on a phone whose owner plays as a guest."""

import pytest
from django.contrib.sessions.models import Session

from accounts.models import User
from tests.support.accounts import EMAIL, PASSWORD, player_of, register, sign_in, sign_up
from tests.support.tables import new_player, started_table


@pytest.fixture
def guest(db):
    return started_table().host


def is_back(phone, guest):
    phone.get("/")
    return player_of(phone) == guest and guest.seats.exists()


def test_the_sign_in_asks_and_no_leaves_the_guest_for_afterwards(client_for, guest):
    friend, phone = register(), client_for(guest)
    page = phone.get(sign_in(phone, query_params={"next": "/lobby/"}).url)
    assert 'href="/lobby/">No, that is someone else' in page.text
    assert player_of(phone) == friend
    assert not friend.has_history()
    phone.post("/accounts/logout/")
    assert is_back(phone, guest)


def test_a_guest_who_has_only_a_name_is_back_too_and_nobody_is_asked(client_for):
    register()
    phone = client_for(guest := new_player())
    assert sign_in(phone).url == "/"
    phone.post("/accounts/logout/", follow=True)
    assert player_of(phone) == guest


@pytest.mark.parametrize(
    "end",
    [
        lambda phone: phone.post("/me/delete/", {"password": PASSWORD}),
        lambda phone: User.objects.update(password="changed elsewhere"),
        lambda phone: Session.objects.all().delete(),
    ],
)
def test_the_guest_is_back_however_the_friend_s_session_ends(client_for, guest, end):
    register()
    sign_in(phone := client_for(guest))
    end(phone)
    assert is_back(phone, guest)


def test_a_friend_can_sign_up_without_taking_the_guest(client_for, guest):
    sign_up(phone := client_for(guest), someone_else="on", name="Friend")
    assert (player_of(phone).name, player_of(phone).user.email) == ("Friend", EMAIL)
    phone.post("/accounts/logout/")
    assert is_back(phone, guest)


def test_the_yes_can_come_later_from_the_account_page_and_twice(client_for, guest):
    player, phone = register(), client_for(guest)
    sign_in(phone)
    assert "/me/guest/" in phone.get("/me/").text
    assert [phone.post("/me/guest/").url for _ in range(2)] == ["/", "/"]
    assert player.seats.count() == 1
    assert "/me/guest/" not in phone.get("/me/").text
