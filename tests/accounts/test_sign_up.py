import pytest
from allauth.account.models import EmailAddress

from accounts.models import Player, User
from tests.support.accounts import EMAIL, PASSWORD, link_in, player_of, register, sign_in, sign_up
from tests.support.tables import new_player, started_table


def test_a_guest_becomes_the_account_s_player_and_goes_straight_back_to_the_table(client_for):
    table = started_table()
    client = client_for(table.host)
    page = sign_up(client, next=table.get_absolute_url())
    assert page.redirect_chain == [(table.get_absolute_url(), 302)]
    assert player_of(client) == table.host == Player.objects.get(user__email=EMAIL)
    assert not EmailAddress.objects.get().verified


def test_the_form_starts_with_the_guest_s_name_as_text(client_for):
    page = client_for(new_player('<b>"سعد"')).get("/accounts/signup/")
    assert 'value="&lt;b&gt;&quot;سعد&quot;"' in page.text


@pytest.mark.parametrize("as_guest", [True, False])
@pytest.mark.parametrize("name", ["أبو فهد", "مُحَمَّد", "سعد_99"])
def test_the_name_is_kept_as_typed(client_for, name, as_guest):
    sign_up(client_for(new_player() if as_guest else None), name=name)
    assert Player.objects.values_list("name", "named", "user__email").get() == (name, True, EMAIL)


@pytest.mark.parametrize("name", ["", "  ", "Wolf 12"])
def test_a_given_name_that_is_left_alone_does_not_count_as_typed(client_for, name):
    sign_up(client_for(new_player("Wolf 12")), name=name)
    assert Player.objects.values_list("name", "named", "user__email").get() == ("Wolf 12", False, EMAIL)


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"name": "abc\u202edef"}, "hidden control or text-direction characters"),
        ({"email": "fahad"}, "does not look like an email"),
        ({"email": "a" * 250 + "@example.com"}, "does not look like an email"),
        ({"password1": "a8#k"}, "needs at least 8 characters"),
        ({"password1": "password123"}, "too easy to guess"),
    ],
)
def test_a_refusal_says_why(client_for, form, reason):
    assert reason in sign_up(client_for(), **form).text
    assert not User.objects.exists()


@pytest.mark.parametrize(
    "typed", ["Fahad@Example.COM", " fahad@example.com ", "\u200ffahad @example.com\u200e"]
)
def test_an_email_is_the_same_however_it_is_typed(client_for, typed, mailoutbox):
    sign_up(client_for(), email=typed)
    assert User.objects.get().email == EMAIL
    assert sign_in(client_for(), typed).status_code == 302
    assert player_of(sign_up(client_for(), email=typed).client).user == User.objects.get()
    client_for().post("/accounts/password/reset/", {"email": typed})
    assert [letter.to for letter in mailoutbox] == [[EMAIL], [EMAIL]]


def test_the_link_confirms_the_email_once_and_a_preview_of_it_does_not(client_for, mailoutbox):
    client = client_for()
    sign_up(client)
    link = link_in(mailoutbox[0].body)
    client.get(link)
    assert not EmailAddress.objects.get().verified
    assert "Your email is confirmed." in client.post(link, follow=True).text
    assert EmailAddress.objects.get().verified
    assert "expired or has already been used" in client.get(link).text


@pytest.mark.parametrize("verified", [True, False])
def test_changing_the_email_takes_the_password_and_then_the_link(client_for, mailoutbox, verified):
    client = client_for(register(verified=verified))
    asked = client.post("/accounts/email/", {"email": "new@example.com", "action_add": ""})
    assert not mailoutbox
    client.post(asked.url, {"password": PASSWORD})
    client.post(link_in(mailoutbox[0].body))
    assert User.objects.get().email == "new@example.com"
    assert sign_in(client_for(), "new@example.com").status_code == 302
    assert "do not match" in sign_in(client_for()).text


def test_a_mistyped_email_that_was_corrected_signs_in_before_it_is_confirmed(client_for):
    client = client_for(register(email="fahda@example.com"))
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    client.post("/accounts/email/", {"email": EMAIL, "action_add": ""})
    assert sign_in(client_for()).status_code == 302
