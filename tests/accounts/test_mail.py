"""Email over real SMTP, to a server on loopback, and the settings that lead there."""

import os
import runpy
import subprocess
import sys

import pytest
from allauth.account.models import EmailAddress

from baloot_site import environment as env
from baloot_site import settings as site_settings
from tests.support.accounts import EMAIL, link_in, player_of, register, sign_up
from tests.support.mail import Inbox


@pytest.fixture
def silent_server(settings):
    """Mail goes to a port where nothing listens yet."""
    inbox = Inbox()
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", inbox.port
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    return inbox


@pytest.fixture
def inbox(silent_server):
    with silent_server:
        yield silent_server


@pytest.mark.parametrize(
    ("language", "subject", "direction"),
    [("en", "Confirm your email for Baloot", "ltr"), ("ar", "أكّد بريدك في بلوت", "rtl")],
)
def test_mail_is_in_the_page_s_language(client_for, inbox, language, subject, direction):
    sign_up(client_for(language=language))
    (letter,) = inbox
    assert (letter["To"], letter["Subject"]) == (EMAIL, subject)
    html = letter.get_body("html").get_content()
    assert f'dir="{direction}"' in html
    assert f'href="{link_in(letter.get_body("plain").get_content())}"' in html


def test_links_follow_the_public_address(client_for, inbox, settings):
    settings.BALOOT_URL = "https://baloot.example"
    sign_up(client_for())
    EmailAddress.objects.update(verified=True)
    client_for().post("/accounts/password/reset/", {"email": EMAIL})
    confirm, reset = (link_in(letter.get_body("plain").get_content()) for letter in inbox)
    assert confirm.startswith("https://baloot.example/accounts/confirm-email/")
    assert reset.startswith("https://baloot.example/accounts/password/reset/key/")


def test_a_sign_up_goes_on_while_the_mail_server_is_down(client_for, silent_server):
    page = sign_up(client := client_for())
    assert "We could not send the email." in page.text
    assert "We have sent" not in page.text
    assert player_of(client).user.email == EMAIL


def test_a_reset_says_that_the_mail_server_is_down(client_for, silent_server):
    register()
    page = client_for().post("/accounts/password/reset/", {"email": EMAIL})
    assert page.status_code == 503
    assert "the mail server did not take it" in page.text


def test_the_environment_leads_a_real_process_to_the_mail_server(inbox, tmp_path):
    environment = {
        "BALOOT_DATA_DIR": str(tmp_path),
        "BALOOT_URL": "https://baloot.example",
        "EMAIL_URL": inbox.url,
        "EMAIL_FROM": "بلوت <hello@baloot.example>",
    }
    command = [sys.executable, "-m", "baloot_site", "manage", "sendtestemail", EMAIL]
    subprocess.run(command, env=os.environ | environment, check=True, timeout=100)
    assert [letter["From"] for letter in inbox] == [environment["EMAIL_FROM"]]


@pytest.mark.parametrize(
    ("url", "server"),
    [
        ("smtp://localhost", ("localhost", 25, "", "", False, False)),
        ("smtp+tls://me%40a.example:p%2Fw@localhost", ("localhost", 587, "me@a.example", "p/w", True, False)),
        ("smtps://localhost:2465/", ("localhost", 2465, "", "", False, True)),
    ],
)
def test_the_mail_server_s_address_is_read(monkeypatch, url, server):
    monkeypatch.setenv("EMAIL_URL", url)
    assert env.mail_server("EMAIL_URL") == server


@pytest.mark.parametrize(
    ("environment", "named"),
    [
        ({"EMAIL_URL": "localhost"}, "EMAIL_URL must be"),
        ({"EMAIL_URL": "smtp://localhost?tls=1"}, "EMAIL_URL must look like"),
        ({"EMAIL_URL": "smtp://localhost"}, "BALOOT_URL must be set"),
        ({"EMAIL_FROM": "Baloot"}, "EMAIL_FROM must be"),
        ({"GOOGLE_CLIENT_ID": "id"}, "GOOGLE_CLIENT_SECRET must be set"),
    ],
)
def test_a_bad_setting_stops_the_start_and_is_named(monkeypatch, environment, named):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(env.BadSetting, match=named):
        runpy.run_path(site_settings.__file__, run_name="baloot_site.settings")
