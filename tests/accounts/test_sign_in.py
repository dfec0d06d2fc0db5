import pytest
from django.core.management import call_command

from accounts.models import Player
from tests.support.accounts import EMAIL, PASSWORD, link_in, player_of, register, sign_in
from tests.support.tables import new_player

NEW = {"password1": "a brand new one", "password2": "a brand new one"}


@pytest.mark.parametrize(("asked", "reached"), [("/t/abc/", "/t/abc/"), ("https://other.example/", "/")])
def test_sign_in_leads_back_within_the_site_only(client_for, asked, reached):
    player, client = register(), client_for()
    assert sign_in(client, query_params={"next": asked}).url == reached
    assert player_of(client) == player


def test_a_wrong_password_leaves_the_guest_as_they_were(client_for):
    register()
    client = client_for(guest := new_player())
    assert "do not match" in sign_in(client, password="wrong").text
    assert player_of(client) == guest


def test_wrong_passwords_are_limited_for_an_email_from_any_address(client_for):
    register()
    for number in range(5):
        sign_in(client_for(REMOTE_ADDR=f"127.0.0.{number + 2}"), password="wrong")
    assert "Too many wrong passwords" in sign_in(client_for()).text


def test_wrong_passwords_are_limited_at_the_admin_too(client_for):
    pages = [client_for().post("/admin/login/", {"username": "root", "password": "x"}) for _ in range(6)]
    assert ["Too many wrong passwords" in page.text for page in pages] == [False] * 5 + [True]


def test_sign_ins_are_counted_by_address(client_for, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login": "1/m/ip"}
    pages = [sign_in(client_for(), REMOTE_ADDR=f"127.0.0.{last}") for last in (2, 2, 3)]
    assert [page.status_code for page in pages] == [200, 429, 200]
    assert "Too many tries" in pages[1].text


def test_a_new_password_keeps_this_device_and_signs_out_the_others(client_for):
    player = register()
    here, there = client_for(player), client_for(player)
    page = here.post("/accounts/password/change/", {"oldpassword": PASSWORD} | NEW, follow=True)
    assert "Your new password is saved." in page.text
    assert (player_of(here), player_of(there)) == (player, None)


def test_a_reset_link_works_once_and_signs_in(client_for, mailoutbox):
    player, client = register(verified=True), client_for()
    stolen = client_for(player)
    client.post("/accounts/password/reset/", {"email": EMAIL})
    link = link_in(mailoutbox[0].body)
    client.post(link, NEW)
    assert (player_of(client), player_of(stolen)) == (player, None)
    assert sign_in(client_for(), password=NEW["password1"]).status_code == 302
    assert "expired or has already been used" in client_for().get(link, follow=True).text


def test_no_mail_goes_to_an_address_without_an_account(client_for, mailoutbox):
    page = client_for().post("/accounts/password/reset/", {"email": EMAIL}, follow=True)
    assert "If that address has an account" in page.text
    assert not mailoutbox


def test_a_superuser_signs_in_to_the_admin_and_to_the_site(client_for, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", interactive=False, username="root", email="Root@Example.com", verbosity=0)
    admin, site = client_for(), client_for()
    admin.post("/admin/login/", {"username": "root", "password": PASSWORD})
    for address in ("/admin/", "/admin/accounts/user/", "/admin/accounts/player/", "/me/"):
        assert admin.get(address).status_code == 200
    sign_in(site, "root@example.com")
    assert player_of(site) == player_of(admin) == Player.objects.get()
