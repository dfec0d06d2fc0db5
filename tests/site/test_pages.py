import gzip
import re
from unittest.mock import Mock

import pytest
from django.templatetags.static import static
from django.utils import translation

from accounts.limits import TooOften
from accounts.models import User
from baloot_site import health
from games.play import joining
from tests.support.tables import started_table, waiting_table

both_languages = pytest.mark.parametrize(("language", "direction"), [("ar", "rtl"), ("en", "ltr")])


@both_languages
@pytest.mark.parametrize(
    ("status", "heading", "address", "request_options", "fault"),
    [
        (400, "That request could not be read", "/", {"headers": {"Host": "no such host"}}, None),
        (403, "That page had expired", "/play/", {"method": "POST"}, None),
        (404, "There is no such page", "/no-such-page/", {}, None),
        (429, "Too many tries", "/join/", {}, TooOften),
        (500, "Something went wrong on our side", "/join/", {}, RuntimeError("inner workings")),
    ],
    ids=[400, 403, 404, 429, 500],
)
def test_an_error_page_speaks_the_visitors_language(
    client_for, monkeypatch, language, direction, status, heading, address, request_options, fault
):
    monkeypatch.setattr(joining, "read_code", Mock(side_effect=fault))
    client = client_for(language=language, enforce_csrf_checks=True, raise_request_exception=False)
    page = client.generic(**{"method": "GET", "path": address} | request_options)
    assert page.status_code == status
    assert f'<html lang="{language}" dir="{direction}"' in page.text
    with translation.override(language):
        assert translation.gettext(heading) in page.text
    assert "inner workings" not in page.text


@both_languages
@pytest.mark.parametrize("address", ["/", "/name/", "/accounts/login/", "/accounts/signup/", "/admin/login/"])
def test_a_page_answers_and_so_does_every_file_that_it_names(client_for, address, language, direction):
    client = client_for(language=language)
    page = client.get(address)
    assert (page.status_code, f'dir="{direction}"' in page.text) == (200, True)
    assert {client.get(file).status_code for file in re.findall(r'"(/static/[^"]+)"', page.text)} == {200}


def test_a_table_is_never_cached_and_runs_no_script_from_elsewhere(client_for):
    table = started_table()
    page = client_for(table.host).get(table.get_absolute_url())
    assert "no-store" in page["Cache-Control"]
    assert "default-src 'self'" in page["Content-Security-Policy"]


def test_the_language_is_the_browsers_until_it_is_switched(client_for):
    assert client_for(language="fr").get("/")["Content-Language"] == "ar"
    client = client_for(language="en-GB,en;q=0.9")
    assert client.get("/")["Content-Language"] == "en"
    assert client.post("/language/", {"language": "ar", "next": "/"}, follow=True)["Content-Language"] == "ar"


def test_a_guest_who_signs_up_keeps_their_table(client_for, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    table = started_table()
    form = {"email": "fahad@example.com", "password1": "four aces in sun"}
    home = client_for(table.host).post("/accounts/signup/", form, follow=True)
    assert table.get_absolute_url() in home.text
    assert User.objects.get().player == table.host


def test_the_admin_is_for_staff(client_for):
    client = client_for()
    assert client.get("/admin/").url.startswith("/admin/login/")
    client.force_login(User.objects.create_superuser("admin"))
    assert client.get("/admin/").status_code == 200


def test_the_site_can_be_installed_to_a_home_screen(client_for):
    client = client_for(language="ar")
    icons = [icon["src"] for icon in client.get("/app.webmanifest").json()["icons"]]
    assert {client.get(address).status_code for address in ("/worker.js", "/offline/", *icons)} == {200}


def test_static_files_are_compressed_and_kept_for_good(client_for):
    client, address = client_for(), static("js/site.js")
    plain, zipped = client.get(address), client.get(address, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(zipped.content) == plain.content
    assert (plain["Content-Type"], "immutable" in plain["Cache-Control"]) == ("text/javascript", True)
    assert client.get(static("js") + "/../../pyproject.toml").status_code == 404


@pytest.mark.parametrize("part", ["in_database", "channel_layer"])
def test_the_health_check_fails_with_the_database_or_the_layer(client_for, run, monkeypatch, part):
    assert client_for().get("/healthz").status_code == 200
    monkeypatch.setattr(health, part, Mock(side_effect=ConnectionError))
    assert client_for().get("/healthz").status_code == 503


@pytest.mark.parametrize("end", [".", "/).", "/،", "/\u200f", "/%20"])
def test_a_link_as_a_chat_app_leaves_it_leads_to_the_page(client_for, end):
    link = waiting_table().get_absolute_url()
    assert client_for().get(link.rstrip("/") + end, follow=True).redirect_chain[-1][0] == link
