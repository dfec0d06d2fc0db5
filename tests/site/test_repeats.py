"""Every address is sent the same form twice, by a known player and by a first-time visitor."""

import re
import socket
from copy import deepcopy
from itertools import product
from urllib.parse import urlencode

import pytest
from django.apps import apps
from django.core.cache import cache
from django.test import Client
from django.urls import get_resolver

from accounts.models import Player, User
from games.models import Table
from tests.support.accounts import EMAIL, PASSWORD, fast_passwords, player_of, register  # noqa: F401
from tests.support.tables import new_player, started_table
from tests.support.together import together
from tests.support.visitor import Visitor

from .test_reading import routes

FIELDS = {"name": "Thursdays", "seat": 3, "with": "bots", "email": "new@example.com", "password1": PASSWORD}


def browser(client_for, player=None):
    client = Client(enforce_csrf_checks=True)
    client.cookies = client_for(player).cookies
    return client


def sender(client, address, **fields):
    """Sends one page's form, with the cookies that the browser had when it was first tapped."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get("/").text)[1]
    body, cookies = urlencode(fields | {"csrfmiddlewaretoken": token}), deepcopy(client.cookies)

    def send():
        tap = Client(enforce_csrf_checks=True)
        tap.cookies = deepcopy(cookies)
        response = tap.post(address, body, "application/x-www-form-urlencoded")
        client.cookies = tap.cookies
        return response.status_code, response.headers.get("Location")

    return send


def rows():
    return {model.__name__: model._base_manager.count() for model in apps.get_models()}


@pytest.mark.parametrize("is_known", [False, True])
def test_no_address_acts_twice(transactional_db, client_for, is_known):
    table, acted = started_table(people=(0, 1)), 0
    for route, at_once in product(sorted(set(routes(get_resolver().url_patterns))), (False, True)):
        if route.startswith("/admin/") and "%" in route:
            continue  # these need a moderator, and go through the same middleware
        cache.clear()
        table.seats.filter(number=3).update(player=None, vacated=True)
        address = route % {
            name: table.slug if name == "slug" else "1" for name in re.findall(r"%\((\w+)", route)
        }
        send = sender(browser(client_for, new_player() if is_known else None), address, **FIELDS)
        before, answers = rows(), []
        if at_once:
            together(*[(lambda send=send, answers=answers: answers.append(send()),)] * 2)
            assert all(rows()[name] <= before[name] + 1 for name in ("Player", "User", "Table", "Group")), (
                address
            )
        else:
            answers.append(send())
            after = rows()
            answers.append(send())
            assert rows() == after, address
            acted += after != before
        assert answers[0] == answers[1], address
    assert acted >= 5


def test_signing_up_twice_makes_one_account_with_the_guest_s_history(client_for):
    client = browser(client_for, guest := started_table(people=(0,)).host)
    send = sender(client, "/accounts/signup/", email=EMAIL, password1=PASSWORD)
    assert send() == send()
    assert player_of(client) == guest == User.objects.get().player


def test_a_seat_link_that_is_tapped_twice_moves_the_seat(client_for):
    table = started_table(people=(0, 1))
    link = re.search(r"/t/\w+/seat/[^/]+/", client_for(table.host).get(f"/t/{table.slug}/seat-link/").text)[0]
    send = sender(phone := browser(client_for), link)
    assert send() == send() == (302, table.get_absolute_url())
    assert player_of(phone) == Player.objects.get(seats__number=0) != table.host


def test_the_same_choice_on_a_new_page_is_a_new_wish(client_for):
    client = browser(client_for, new_player())
    for _ in range(2):
        sender(client, "/play/")()
    assert Table.objects.count() == 2


def test_a_form_in_another_tab_works_after_a_sign_in(client_for):
    register()
    client = browser(client_for)
    old_tab = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get("/").text)[1]
    sender(client, "/accounts/login/", login=EMAIL, password=PASSWORD)()
    assert client.post("/play/", {"csrfmiddlewaretoken": old_tab}).status_code == 302


def test_a_browser_that_hangs_up_on_its_first_tap_gets_that_tap_s_account(serve):
    visitor = Visitor(server := serve())
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', visitor.get("/").text)[1]
    body = urlencode({"email": EMAIL, "password1": PASSWORD, "name": "Fahad", "csrfmiddlewaretoken": token})
    with socket.create_connection(("127.0.0.1", server.port)) as first:
        first.sendall(
            f"POST /accounts/signup/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}\r\n"
            f"Cookie: csrftoken={visitor.cookies['csrftoken'].value}\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}".encode()
        )
        Visitor(server).get("/healthz")
    assert visitor.request("POST", "/accounts/signup/", body).status == 302
    assert EMAIL in visitor.get("/me/").text
