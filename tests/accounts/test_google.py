"""Google sign-in, with every request to Google answered by a mock."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest
import requests

from accounts.models import Player
from tests.support.accounts import EMAIL, PASSWORD, link_in, player_of, register, sign_in
from tests.support.tables import new_player, started_table

CALLBACK = "/accounts/google/login/callback/"


@pytest.fixture
def google(settings, monkeypatch):
    """What Google says of the person, which a test may change."""
    provider = settings.SOCIALACCOUNT_PROVIDERS["google"]
    settings.SOCIALACCOUNT_PROVIDERS = {"google": provider | {"APP": {"client_id": "id", "secret": "secret"}}}
    person = {"id": "42", "email": "Fahad@example.com", "verified_email": True}

    def answer(session, request, **options):
        response = requests.Response()
        response.status_code, response.headers["content-type"] = 200, "application/json"
        response._content = json.dumps({"access_token": "t"} if request.method == "POST" else person).encode()
        return response

    monkeypatch.setattr(requests.Session, "send", answer)
    return person


def come_back(client, process="login", **answer):
    away = client.post(f"/accounts/google/login/?next=/name/&process={process}")
    (state,) = parse_qs(urlsplit(away.url).query)["state"]
    return client.get(CALLBACK, {"state": state} | (answer or {"code": "c"}), follow=True)


def test_without_its_settings_google_is_not_offered(client_for):
    client = client_for()
    assert "Google" not in client.get("/accounts/login/").text
    for address in ("/accounts/google/login/", CALLBACK, "/accounts/google/login/token/"):
        assert client.post(address).status_code == 404


@pytest.mark.parametrize("address", ["/accounts/login/", "/accounts/signup/"])
def test_the_button_carries_the_way_back(client_for, google, address):
    assert (
        'action="/accounts/google/login/?next=%2Fname%2F"' in client_for().get(f"{address}?next=/name/").text
    )


def test_a_guest_signs_up_in_one_step(client_for, google, mailoutbox):
    client = client_for(guest := new_player())
    assert come_back(client).redirect_chain == [("/name/", 302)]
    assert player_of(client) == guest == Player.objects.get(user__email=EMAIL)
    assert not mailoutbox


def test_it_opens_the_account_that_has_confirmed_that_email(client_for, google):
    player, client = register(verified=True), client_for()
    come_back(client)
    assert player_of(client) == player
    assert sign_in(client_for()).status_code == 302


def test_an_account_that_has_not_confirmed_it_takes_its_password_and_keeps_it(client_for, google):
    player, client = register(), client_for()
    page = come_back(client)
    assert "has not confirmed it" in page.text
    assert player_of(client) is None
    client.post(page.request["PATH_INFO"], {"password": PASSWORD})
    come_back(other := client_for())
    assert player_of(client) == player_of(other) == player
    assert sign_in(client_for()).status_code == 302


def test_whoever_does_not_know_that_password_gets_an_account_of_their_own(client_for, google):
    first, client = client_for(player := register()), client_for()
    client.post(come_back(client).request["PATH_INFO"], {"start_anew": ""})
    come_back(client)
    assert player_of(client) not in (None, player)
    assert player_of(first) == player


def test_an_email_that_google_has_not_verified_opens_no_account(client_for, google):
    player = register(verified=True)
    google["verified_email"] = False
    come_back(client := client_for())
    assert player_of(client) != player


def test_a_guest_s_matches_wait_for_a_yes_even_at_a_first_sign_in(client_for, google):
    client = client_for(guest := started_table().host)
    assert "Is this you?" in come_back(client).text
    assert not player_of(client).seats.exists()
    client.post("/me/guest/")
    assert (player_of(client).name, player_of(client).seats.count()) == (guest.name, 1)


@pytest.mark.parametrize("recover", ["reset", "new email"])
def test_the_owner_sees_google_and_recovering_the_account_ends_it(client_for, google, mailoutbox, recover):
    owner, other = client_for(player := register(verified=True)), client_for()
    come_back(other)
    google["email"] = "renamed@example.com"
    assert "Fahad@example.com" in owner.get("/me/").text
    assert "Signed in: 1" in owner.get("/me/ways-in/").text
    if recover == "reset":
        owner.post("/accounts/password/reset/", {"email": EMAIL})
    else:
        owner.post("/accounts/reauthenticate/", {"password": PASSWORD})
        owner.post("/accounts/email/", {"email": "new@example.com", "action_add": ""})
    owner.post(link_in(mailoutbox[0].body), {"password1": "a brand new one", "password2": "a brand new one"})
    assert (player_of(owner), player_of(other)) == (player, None)
    come_back(other)
    assert player_of(other) != player


@pytest.mark.parametrize("error", ["access_denied", "server_error"])
def test_a_refusal_leaves_the_guest_as_they_were(client_for, google, error):
    client = client_for(guest := new_player())
    assert "Google did not sign you in" in come_back(client, error=error).text
    assert player_of(client) == guest


def test_a_password_can_be_added(client_for, google):
    come_back(client := client_for())
    client.post(client.get("/accounts/password/change/").url, {"password1": PASSWORD, "password2": PASSWORD})
    assert sign_in(client_for()).status_code == 302


def test_google_cannot_be_tied_to_an_account_with_another_email(client_for, google):
    client = client_for(player := register(email="other@example.com"))
    come_back(client, process="connect")
    assert player_of(client) not in (None, player)


def test_an_email_that_an_account_has_only_asked_for_does_not_open_it(client_for, google):
    player = register(email="other@example.com", verified=True)
    player.user.emailaddress_set.create(email=EMAIL)
    come_back(client := client_for())
    assert player_of(client) is None


def test_its_only_way_in_is_not_lost_to_a_new_email(client_for, google):
    come_back(client := client_for())
    page = client.post("/accounts/email/", {"email": "new@example.com", "action_add": ""})
    assert "Choose a password first" in page.text
    assert player_of(client).user.emailaddress_set.count() == 1
