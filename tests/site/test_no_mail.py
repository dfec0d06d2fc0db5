"""A site with no mail server."""

from tests.support.accounts import EMAIL, PASSWORD, link_in, player_of, register, sign_in
from tests.support.tables import database_url
from tests.support.visitor import Visitor


def test_it_offers_no_letter_and_logs_none(serve):
    server = serve(BALOOT_URL="http://127.0.0.1")
    visitor = Visitor(server, "en")
    visitor.post("/accounts/signup/", email=EMAIL, password1=PASSWORD)
    pages = visitor.get("/me/").text + visitor.get("/accounts/email/").text
    assert EMAIL in pages
    assert not any(promise in pages for promise in ("We have sent", "Send another link", "Not confirmed"))
    for page in (
        visitor.get("/accounts/password/reset/"),
        visitor.post("/accounts/password/reset/", email=EMAIL),
    ):
        assert "This site sends no email" in page.text
    assert EMAIL not in server.log
    assert "/accounts/" not in server.log


def test_the_host_resets_a_password_by_a_command(transactional_db, baloot, client_for, settings):
    player, site = register(), {"DATABASE_URL": database_url(), "BALOOT_DATA_DIR": str(settings.DATA_DIR)}
    printed = baloot("manage", "reset_password", f" {EMAIL.upper()}", **site).stdout
    client = client_for()
    form = client.get(link_in(printed), follow=True).request["PATH_INFO"]
    client.post(form, {"password1": "a new way in", "password2": "a new way in"})
    sign_in(other := client_for(), password="a new way in")
    assert player_of(other) == player
    assert "already been used" in client_for().get(link_in(printed), follow=True).text
    assert "No account has" in baloot("manage", "reset_password", "nobody@example.com", **site).stderr


def test_a_developer_can_ask_for_letters_on_the_console(serve):
    server = serve(BALOOT_URL="http://127.0.0.1", EMAIL_URL="console://")
    Visitor(server, "en").post("/accounts/signup/", email=EMAIL, password1=PASSWORD)
    assert "http://127.0.0.1/accounts/confirm-email/" in server.log
