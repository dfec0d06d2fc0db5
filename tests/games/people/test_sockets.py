"""Open tables are told to check a player's sockets, and by then the old cookie is worthless."""

import pytest

from accounts.guests import player_id_from
from games.core.announce import player_group, table_group
from games.core.news import SessionsChanged
from tests.support.accounts import PASSWORD, cookies_of, register, sign_in, sign_up
from tests.support.tables import started_table

NEW = {"oldpassword": PASSWORD, "password1": "a brand new one", "password2": "a brand new one"}


def merge(client):
    register()
    sign_in(client)


@pytest.mark.parametrize(
    ("registered", "act"),
    [
        (False, sign_up),
        (False, merge),
        (False, lambda client: client.post("/me/delete/", {"sure": "on"})),
        (True, lambda client: client.post("/me/delete/", {"password": PASSWORD})),
        (True, lambda client: client.post("/accounts/logout/")),
        (True, lambda client: client.post("/accounts/password/change/", NEW)),
    ],
    ids=["sign-up", "sign-in", "guest deleted", "account deleted", "sign-out", "new password"],
)
def test_the_table_hears(transactional_db, client_for, monkeypatch, registered, act):
    table = started_table()
    client = client_for(register(table.host) if registered else table.host)
    cookies, heard = cookies_of(client), []
    monkeypatch.setattr(
        "games.core.announce.on_event_loop", lambda _, *news: heard.append((*news, player_id_from(cookies)))
    )
    act(client)
    news = SessionsChanged(table.host_id)
    assert {(player_group(table.host_id), news, None), (table_group(table.pk), news, None)} <= set(heard)
