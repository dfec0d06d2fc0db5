"""Google sign-in, with every request to Google answered by a mock."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest
import requests

from accounts.models import Player
from tests.support.accounts import EMAIL, PASSWORD, player_of, register, sign_in
from tests.support.tables import new_player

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


@pytest.mark.parametrize("verified", [True, False])
def test_it_opens_the_account_with_that_email_and_drops_an_unproven_password(client_for, google, verified):
    player, client = register(verified=verified), client_for()
    earlier = client_for(player)
    come_back(client)
    assert player_of(client) == player
    assert (player_of(earlier) == player) is verified
    assert (sign_in(client_for()).status_code == 302) is verified


def test_an_email_that_google_has_not_verified_opens_no_account(client_for, google):
    register(verified=True)
    google["verified_email"] = False
    assert "We need an email" in come_back(client := client_for()).text
    assert "already has an account" in client.post("/accounts/3rdparty/signup/", {"email": EMAIL}).text
    assert player_of(client) is None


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
    assert player_of(client) not in (None, player)
