"""No request decides what others are sent."""

import pytest

from tests.support.accounts import EMAIL, link_in, register, sign_in
from tests.support.visitor import Visitor

ELSEWHERE = {"Daphne-Root-Path": "https://elsewhere.example"}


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


def test_a_table_s_links_are_not_bent_for_the_next_visitor(serve):
    server = serve()
    first, second = Visitor(server, **ELSEWHERE), Visitor(server)
    table = Visitor(server).new_table("friends")
    assert "elsewhere" not in first.get(table).text + second.get(table).text


def test_wrong_passwords_are_counted_whatever_the_host(client_for):
    register()
    for port in range(8000, 8005):
        sign_in(client_for(), password="a wrong guess", headers={"Host": f"localhost:{port}"})
    sign_in(client := client_for(), headers={"Host": "localhost:9000"})
    assert "_auth_user_id" not in client.session
