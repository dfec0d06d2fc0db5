"""No request decides what others are sent."""

import re

import pytest

from tests.support.accounts import EMAIL, link_in, register, sign_in
from tests.support.visitor import Visitor

#: Every header that daphne, Twisted, Django, Channels or allauth reads, and those that proxies add.
HEADERS = """
    Daphne-Root-Path Upgrade Connection Sec-WebSocket-Protocol Host Forwarded X-Forwarded-Host
    X-Forwarded-Port X-Forwarded-For X-Forwarded-Proto X-Real-IP Script-Name X-Script-Name Origin Referer
    Cookie Accept Accept-Language Accept-Encoding User-Agent X-Requested-With X-CSRFToken Authorization
    Content-Type If-None-Match If-Modified-Since HX-Request
"""
ODD = ["elsewhere.example", "//elsewhere.example/", "https://elsewhere.example", "localhost:9", "é%00,;="]


def steady(text):
    """Without the tokens that differ each time."""
    return re.sub(r'(?<=csrfmiddlewaretoken" value=")\w+|(?<=/key/)[\w-]+', "", text)


@pytest.mark.parametrize("public", ["", "http://127.0.0.1"], ids=["at home", "in public"])
def test_no_header_changes_a_letter_or_the_next_visitor_s_pages(serve, inbox, public):
    def pages(server, **headers):
        return [
            steady(Visitor(server, **headers).get(path).text).replace(str(server.port), "") for path in paths
        ]

    settings = {"BALOOT_URL": public, "EMAIL_URL": inbox.url} if public else {}
    server = serve(**settings)
    paths = ["/", "/lobby/", "/accounts/login/", "/app.webmanifest", Visitor(server).new_table("friends")]
    usual = pages(server)
    server.kill()
    server.start()  # so that the odd requests are the ones that fill its caches
    for header in HEADERS.split():
        for value in ODD:
            pages(server, **{header: value})
    assert pages(server) == usual
    assert server.errors == []
    if not public:
        return

    for number, header in enumerate(["Plain", *HEADERS.split()]):
        register(email=(email := f"{number}@example.com"), verified=True)
        (visitor := Visitor(server)).get("/")
        form = f"email={email}&csrfmiddlewaretoken={visitor.cookies['csrftoken'].value}"
        visitor.headers[header] = ODD[number % 3]
        visitor.request("POST", "/accounts/password/reset/", form)
    assert len(inbox) > 12  # some headers get the form refused, and so does the limit on resets
    assert len({steady(letter.get_body("html").get_content()) for letter in inbox}) == 1


def test_a_tunnel_works_or_is_told_the_setting(serve):
    tunnel, server = {"Host": "tunnel.example", "Origin": "https://tunnel.example"}, serve()
    assert Visitor(server, **tunnel, **{"X-Forwarded-Proto": "https"}).post("/play/").status == 302
    refused = Visitor(server, Origin=tunnel["Origin"]).post("/play/")
    assert (refused.status, "BALOOT_URL" in refused.text, "BALOOT_URL" in server.log) == (403, True, True)


@pytest.mark.parametrize("root", ["//elsewhere.example", "/@elsewhere.example", "@elsewhere.example", "é"])
def test_a_reset_link_is_at_the_site_s_own_address(serve, inbox, root):
    register(verified=True)
    server = serve(BALOOT_URL="http://baloot.example", EMAIL_URL=inbox.url)
    visitor = Visitor(server)
    visitor.headers["Daphne-Root-Path"] = root
    visitor.post("/accounts/password/reset/", email=EMAIL)
    (letter,) = inbox
    link = link_in(letter.get_body("plain").get_content())
    assert link.startswith("http://baloot.example/accounts/password/reset/key/")


def test_wrong_passwords_are_counted_whatever_the_host(client_for):
    register()
    for port in range(8000, 8005):
        sign_in(client_for(), password="a wrong guess", headers={"Host": f"localhost:{port}"})
    sign_in(client := client_for(), headers={"Host": "localhost:9000"})
    assert "_auth_user_id" not in client.session
