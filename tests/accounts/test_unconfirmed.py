"""An unconfirmed address gives nobody a hold on an account, and keeps nobody out."""

import re

import pytest
from allauth.account.models import EmailAddress
from django.core.management import call_command

from accounts.addresses import MOST_SHARING, owner_of
from accounts.models import User
from tests.support.accounts import EMAIL, PASSWORD, link_in, player_of, register, sign_in, sign_up
from tests.support.tables import new_player, started_table

OWN = "the owner's own words"


@pytest.fixture
def typist(client_for):
    """The browser of someone who signed up with an address that is not theirs."""
    sign_up(client := client_for())
    return client


def test_the_owner_of_the_address_cannot_take_the_account(client_for, typist, mailoutbox):
    owner = client_for()
    owner.post("/accounts/password/reset/", {"email": EMAIL})
    assert len(mailoutbox) == 2
    for letter in mailoutbox:
        owner.post(link_in(letter.body), {"password": OWN, "password1": OWN, "password2": OWN})
    assert (player_of(owner), owner_of(EMAIL)) == (None, None)
    assert player_of(sign_in(client_for()).client) == player_of(typist)


def test_the_owner_signs_up_and_confirms_and_both_can_still_sign_in(client_for, typist, mailoutbox):
    sign_up(owner := client_for(), password1=OWN)
    owner.post(link_in(mailoutbox[0].body))  # either letter proves the address
    assert owner_of(EMAIL) == player_of(owner).user != player_of(typist).user
    assert player_of(sign_in(client_for(), password=OWN).client) == player_of(owner)
    assert player_of(sign_in(client_for()).client) == player_of(typist)


def test_the_link_gives_the_owner_an_account_of_their_own_however_many_gave_the_address(
    client_for, mailoutbox
):
    for number in range(MOST_SHARING):
        sign_up(client_for(), password1=f"{PASSWORD} {number}")
    owner = client_for()
    assert "Too many accounts" in sign_up(owner, password1=OWN).text
    owner.post(link_in(mailoutbox[0].body), {"start_anew": ""})
    sign_up(owner, password1=OWN)
    assert owner_of(EMAIL) == player_of(owner).user == User.objects.latest("pk")


def test_on_another_device_the_link_takes_the_password_and_signs_in(client_for, typist, mailoutbox):
    elsewhere, link = client_for(), link_in(mailoutbox[0].body)
    assert "do not match" in elsewhere.post(link, {"password": "wrong"}).text
    elsewhere.post(link, {"password": PASSWORD})
    assert owner_of(EMAIL).player == player_of(elsewhere) == player_of(typist)


def test_another_account_s_link_signs_nobody_out(client_for, typist, mailoutbox):
    client = client_for(player := register(email="other@example.com"))
    client.get(link := link_in(mailoutbox[0].body))
    client.post(link)
    assert (player_of(client), owner_of(EMAIL)) == (player, None)


def test_only_the_letter_says_that_an_email_has_an_account(client_for, mailoutbox):
    owner = register(verified=True)
    taken, free = (sign_up(client_for(), email=each, password1=OWN) for each in (EMAIL, "free@example.com"))
    assert taken.redirect_chain == free.redirect_chain
    assert list(map(str, taken.context["messages"])) == list(map(str, free.context["messages"]))
    assert mailoutbox[0].subject == "You already have a Baloot account"
    assert player_of(sign_in(client_for()).client) == owner


def test_changing_to_another_account_s_email_locks_neither_out(client_for, typist):
    owner = register(email="owner@example.com", verified=True)
    owner.user.set_password(OWN)
    owner.user.save()
    typist.post("/accounts/reauthenticate/", {"password": PASSWORD})
    typist.post("/accounts/email/", {"email": "owner@example.com", "action_add": ""})
    assert EmailAddress.objects.filter(email="owner@example.com", primary=True).count() == 2
    assert player_of(sign_in(client_for(), "owner@example.com").client) == player_of(typist)
    assert player_of(sign_in(client_for(), "owner@example.com", OWN).client) == owner


def test_a_sign_up_is_no_way_round_the_limit_on_wrong_passwords(client_for):
    player = register(verified=True)
    for _ in range(5):
        sign_in(client_for(), password="wrong")
    assert player_of(sign_up(client_for()).client) != player


def test_signing_up_again_and_then_resetting_keeps_the_guest_s_matches(client_for, mailoutbox):
    account, client = register(verified=True), client_for(guest := new_player())
    match = started_table(people=(0,)).match
    match.participants.update(player=guest)
    sign_up(client, password1=OWN)
    client.post("/accounts/password/reset/", {"email": EMAIL})
    asked = client.post(link_in(mailoutbox[-1].body), {"password1": OWN, "password2": OWN})
    client.post(asked.url)
    assert match.participants.get().player == player_of(client) == account
    assert User.objects.get() == account.user


def test_the_old_address_is_told_of_a_new_one(client_for, mailoutbox):
    register(verified=True)
    sign_in(client := client_for())
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    client.post("/accounts/email/", {"email": "new@example.com", "action_add": ""})
    client.post(link_in(mailoutbox[0].body))
    assert (mailoutbox[-1].to, mailoutbox[-1].subject) == ([EMAIL], "Your Baloot account has a new email")


def test_the_host_is_told_whose_account_a_link_opens(capsys, db):
    register()
    call_command("reset_password", EMAIL)
    assert re.search("For Fahad.*has not confirmed", capsys.readouterr().out, re.S)


def test_asking_for_too_many_links_is_answered(typist):
    pages = [typist.post("/accounts/email/", {"email": EMAIL, "action_send": ""}, follow=True) for _ in "12"]
    assert ["The last link still works" in page.text for page in pages] == [False, True]
