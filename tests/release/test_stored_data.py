"""An evening that the release stored (see make_data.py), upgraded in place and restored from its backup."""

import json
from contextlib import ExitStack
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from tests.support.page import text_of
from tests.support.server import Server
from tests.support.services import Postgres
from tests.support.tab import play_a_hand
from tests.support.visitor import Visitor

from . import players
from .host import BALOOT, EMBEDDED, RELEASE, ROOT, baloot_on, installed, like, run
from .players import PASSWORD, export, next_hand, open_tabs, seen_at


class Evening(SimpleNamespace):
    def browser_of(self, name):
        """With the cookie that the release gave it."""
        visitor = Visitor(self.server, "en")
        visitor.cookies["sessionid"] = self.cookies[name]
        return visitor


def lay_out(backup, folder, database_url):
    """Puts the key and the database where the release had them, without today's code."""
    with ZipFile(backup) as archive:
        archive.extractall(folder)
    if database_url:
        run(Postgres.program("pg_restore"), "--dbname", database_url, folder / "baloot.pgdump")


@pytest.fixture(
    scope="module",
    params=[(database, way) for database in ("sqlite", "postgresql") for way in ("upgraded", "restored")],
    ids="-".join,
)
def evening(request, tmp_path_factory):
    database, way = request.param
    seen = json.loads((RELEASE / f"{database}.json").read_text(encoding="utf-8"))
    backup, folder, baloot = RELEASE / f"{database}.zip", tmp_path_factory.mktemp(way), baloot_on(seen["at"])
    with ExitStack() as closing:
        url = closing.enter_context(installed(Postgres)).url if database == "postgresql" else ""
        settings = EMBEDDED | {"BALOOT_DATA_DIR": folder, "DATABASE_URL": url, "BALOOT_PACE": 0}
        if way == "restored":
            run(*baloot, "manage", "restore", backup, **settings)
        else:
            lay_out(backup, folder, url)
        server = closing.enter_context(Server(baloot, ROOT, **settings))
        evening = Evening(**seen, server=server, way=way)
        evening.exports_now = {name: export(evening.browser_of(name)) for name in evening.exports}
        yield evening
        assert not server.errors, server.log


def test_each_cookie_opens_all_that_its_player_had(evening):
    """Names, ratings, seats, records with their proofs, chat, blocks, reports and sanctions."""
    for name, before in evening.exports.items():
        del before["player"]["seen_at"]
        if not before["reports_about"]:  # these would give away a report about someone else
            before["messages_in_reports"] = []
        assert like(before, evening.exports_now[name]) == before


@pytest.mark.parametrize("name", ["Fahad", "Noura"], ids=["confirmed", "unconfirmed"])
def test_an_account_signs_in_on_a_new_device(evening, name):
    visitor = Visitor(evening.server, "en")
    visitor.post("/accounts/login/", login=f"{name.lower()}@example.com", password=PASSWORD)
    assert export(visitor)["player"]["slug"] == evening.exports[name]["player"]["slug"]


def test_a_finished_match_has_the_same_record_score_and_proof(evening):
    record = Visitor(evening.server).get(f"{evening.rated}record.json").text
    before = evening.exports["Fahad"]["matches"][0]["record"]
    assert like(before, json.loads(record)) == before
    for command, answer in {"replay": evening.replay, "verify": evening.verify}.items():
        assert like(answer, json.loads(run(*BALOOT, command, "-", "--json", stdin=record))) == answer


def test_a_review_has_the_same_findings_and_their_links_open(evening):
    stranger = Visitor(evening.server, "en")
    assert players.findings(stranger.get(evening.rated).text) == evening.findings
    assert stranger.get(f"{evening.rated}?{evening.findings[0][0]}").status == 200


def test_a_profile_and_a_majlis_have_the_same_figures(evening):
    fahad = evening.browser_of("Fahad")
    profile = players.figures(fahad.get(evening.profiles["Fahad"]).text)
    assert like(evening.figures, profile) == evening.figures
    rows = players.standings(fahad.get(f"{evening.majlis}standings/").text)[: len(evening.standings)]
    assert [row.rpartition(" ")[0] for row in rows] == evening.standings  # each now ends with a rating
    assert fahad.get(evening.majlis).headers["Location"] == evening.table


def test_a_ban_and_a_forbidden_word_still_hold(evening):
    assert "Marked cards" in evening.browser_of("Troll").get("/lobby/").text
    saad = evening.browser_of("Saad")
    saad.post("/name/", name="Donkey")
    assert export(saad)["player"]["name"] == "Saad"


def test_the_admin_signs_in_and_finds_the_open_report(evening):
    admin = Visitor(evening.server, "en")
    admin.post("/admin/login/", username="admin", password=PASSWORD)
    assert "Still open" in text_of(admin.get("/admin/moderation/report/2/change/").text)


def test_the_match_that_was_left_mid_hand_plays_on_and_verifies(evening, closing):
    """Last, since it changes the figures."""
    fahad, guest = evening.browser_of("Fahad"), evening.browser_of("ضيف")
    tabs = open_tabs([fahad, guest], evening.table, closing)
    assert [seen_at(tab.catch_up()) for tab in tabs] == evening.hands

    tabs[1].tell("chat", text="The guest is muted")
    tabs[0].tell("chat", text="Fahad is not")
    assert [len(export(one)["messages"]) for one in (fahad, guest)] == [2, 1]

    play_a_hand(tabs)
    next_hand(tabs)
    play_a_hand(tabs)
    tabs[1].do("vote:concede")
    record = export(guest)["matches"][-1]["record"]
    verdict = json.loads(run(*BALOOT, "verify", "-", "--json", stdin=json.dumps(record)))
    assert verdict["verified"] > evening.hands[0]["position"][0]
    assert verdict["shuffles"][0]["commitment"] == evening.seal
