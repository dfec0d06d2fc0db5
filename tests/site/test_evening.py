"""What a whole evening leaves behind, in the server's output and in its database."""

import re
import sqlite3
from contextlib import closing as closed
from pathlib import Path

from django.core import signing

from tests.release.players import export, open_tabs, play_to_the_end, shuffle
from tests.support.accounts import PASSWORD, link_in
from tests.support.server import Server
from tests.support.visitor import Visitor, seat_four

EMAIL, NAME = "leaver@example.com", "Zubaidah"


def test_the_output_holds_no_secret_and_no_table_holds_the_deleted_player(embedded, inbox, closing):
    def last_link():
        return link_in(inbox[-1].get_body("plain").get_content()).removeprefix("http://127.0.0.1")

    settings = {"BALOOT_URL": "http://127.0.0.1", "EMAIL_URL": inbox.url, "BALOOT_PACE": 0}
    server = closing.enter_context(Server(**embedded, **settings))
    four, table = seat_four([server] * 4)
    leaver, other_device = four[1], Visitor(server)
    leaver.post("/accounts/signup/", email=EMAIL, password1=PASSWORD, name=NAME)
    leaver.post(confirm := last_link())
    other_device.post("/accounts/password/reset/", email=EMAIL)
    other_device.post(reset := last_link(), password1=PASSWORD, password2=PASSWORD)
    leaver.post("/accounts/login/", login=EMAIL, password="a wrong guess")
    leaver.post("/accounts/login/", login=EMAIL, password=PASSWORD)
    leaver.request("POST", reset)  # refused, which is logged with its address

    tabs = open_tabs(four, table, closing)
    tabs[0].do("start")
    shuffle(tabs)
    tabs[1].tell("chat", text=f"This is {NAME}")
    slug = export(leaver)["player"]["slug"]
    four[0].post(f"/p/{slug}/card/?table={table.split('/')[2]}", offence="chat")
    four[0].post(f"/p/{slug}/card/", stance="block")
    play_to_the_end(tabs)
    keys = [one.cookies["sessionid"].value for one in (leaver, other_device)]
    assert leaver.post("/me/delete/", password=PASSWORD).status == 302

    secrets = [EMAIL, PASSWORD, *keys, *(link.split("/")[-2] for link in (confirm, reset))]
    assert [secret for secret in secrets if secret in server.log] == []
    assert not re.search(r"\b[789TJQKA][SHDC]\b", server.log)

    folder = Path(embedded["BALOOT_DATA_DIR"])
    key = (folder / "secret-key").read_text()
    with closed(sqlite3.connect(folder / "baloot.sqlite3")) as database:
        stored = "".join(database.iterdump())
        for (data,) in database.execute("SELECT session_data FROM django_session"):
            stored += str(signing.loads(data, key, salt="django.contrib.sessions.SessionStore"))
    assert "games_move" in stored
    assert [trace for trace in (EMAIL, NAME, slug, "_auth_user_id", *keys) if trace in stored] == []
