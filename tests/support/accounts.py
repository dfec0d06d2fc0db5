"""Registered players, and what their browsers do."""

import re

import pytest
from allauth.account.models import EmailAddress

from accounts.guests import player_id_from
from accounts.models import Player, User
from accounts.slugs import new_slug

from .tables import new_player

EMAIL = "fahad@example.com"
PASSWORD = "four aces in sun"


def register(player=None, email=EMAIL, named=True, verified=False):
    """Gives a player an account, as a sign-up would have."""
    player = player or new_player("Fahad", "lion")
    player.user, player.named = User.objects.create_user(new_slug(), email, PASSWORD), named
    player.save()
    EmailAddress.objects.create(user=player.user, email=email, primary=True, verified=verified)
    return player


def sign_up(client, **form):
    return client.post("/accounts/signup/", {"email": EMAIL, "password1": PASSWORD} | form, follow=True)


def sign_in(client, email=EMAIL, password=PASSWORD, **options):
    return client.post("/accounts/login/", {"login": email, "password": password}, **options)


def claim_guest(client):
    """Signs in, and answers "These are mine"."""
    sign_in(client)
    return client.post("/me/guest/")


def cookies_of(client):
    return {name: cookie.value for name, cookie in client.cookies.items()}


def player_of(client):
    """Who a socket opened by this browser would be."""
    return Player.objects.filter(pk=player_id_from(cookies_of(client))).first()


def link_in(text):
    return re.search(r"\S*/accounts/\S+", text)[0]


@pytest.fixture(autouse=True)
def fast_passwords(settings):
    """The real hasher takes a third of a second a password, by design."""
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
