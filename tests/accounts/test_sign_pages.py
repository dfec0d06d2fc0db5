"""Every account page is ours, and wholly in one language."""

import re
from html import unescape

import pytest

from tests.support.accounts import EMAIL, PASSWORD, link_in, register, sign_in, sign_up

FOR_VISITORS = """login/ signup/ inactive/ confirm-email/ confirm-email/old/ password/reset/
    password/reset/done/ password/reset/key/1-old/ password/reset/key/done/
    3rdparty/login/cancelled/ 3rdparty/login/error/"""
FOR_ACCOUNTS = "logout/ email/ password/change/ reauthenticate/ 3rdparty/"


def foreign_words(page, language):
    assert "accounts/account.css" in page.text
    assert " style=" not in page.text
    said = "".join(
        re.findall(r'<title>.*?</title>|<main>.*</main>|<div id="notice".*?</div>', page.text, re.S)
    )
    text = unescape(re.sub(r"<bdi.*?</bdi>|<[^>]*>", " ", said))
    return re.findall("[a-zA-Z]+" if language == "ar" else "[\u0600-\u06ff]+", text)


pytestmark = pytest.mark.parametrize("language", ["ar", "en"])


def test_each_page(client_for, language):
    visitor, account = client_for(language=language), client_for(register(), language)
    for client, addresses in ((visitor, FOR_VISITORS), (account, FOR_ACCOUNTS)):
        for address in [*(f"/accounts/{name}" for name in addresses.split()), "/me/"]:
            assert foreign_words(client.get(address), language) == [], address
    assert foreign_words(account.get("/me/delete/"), language) == []


def test_each_refusal(client_for, language):
    visitor, account = client_for(language=language), client_for(register(), language)
    differing = {"oldpassword": "wrong", "password1": PASSWORD, "password2": "another"}
    pages = [
        visitor.post("/accounts/signup/"),
        sign_up(visitor, password1="a8#k", name="\0"),
        sign_up(visitor, password1="password123", email="nobody"),
        account.post("/accounts/password/change/", differing),
        account.post("/accounts/email/", {"email": EMAIL, "action_add": ""}),
        account.post("/accounts/reauthenticate/", {"password": "wrong"}),
        account.post("/me/delete/", {"password": "wrong"}),
        *(sign_in(visitor, password="wrong") for _ in range(6)),
    ]
    for page in pages:
        assert 'error" role="alert"' in page.text
        assert foreign_words(page, language) == []


def test_the_pages_that_emails_lead_to(client_for, language, mailoutbox):
    client = client_for(language=language)
    sign_up(client)
    client.post("/accounts/password/reset/", {"email": EMAIL})
    register(email="confirmed@example.com", verified=True)
    client.post("/accounts/password/reset/", {"email": "confirmed@example.com"})
    sign_up(client_for(language=language), email="confirmed@example.com", password1="some other words")
    assert len(mailoutbox) == 4
    for letter in mailoutbox:
        link = link_in(letter.body)
        assert foreign_words(client.get(link, follow=True), language) == []
        assert bool(re.search("[a-z]", letter.subject + letter.body.replace(link, ""))) == (language == "en")
