"""Spends an evening on a release's own code, and keeps its backup and what everyone saw.

    python -m tests.release.make_data RELEASES_CHECKOUT tests/release/VERSION

What it has made for a release is never made again: it stands for what hosts have on their disks.
"""

import json
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

from tests.support.server import Server
from tests.support.services import Postgres
from tests.support.tab import play_a_hand
from tests.support.visitor import Visitor

from . import players
from .players import PASSWORD, export, next_hand, open_tabs, seen_at, shuffle


def evening(server, closing):
    people = {name: Visitor(server, "en") for name in ("Fahad", "Noura", "Saad", "Reem", "ضيف", "Troll")}
    for name, visitor in people.items():
        visitor.post("/name/", name=name)
    fahad, noura, saad, reem, guest, troll = people.values()
    for name in ("Fahad", "Noura", "Saad", "Reem"):
        people[name].post("/accounts/signup/", email=f"{name.lower()}@example.com", password1=PASSWORD)
    fahad.post(re.search(r"/accounts/confirm-email/\S+", server.log)[0])  # the others never confirm

    rated = rated_match([fahad, noura, saad, reem], closing)
    fahad.post(f"{rated}review/ask/")
    while 'data-stage="made"' not in fahad.get(f"{rated}review/").text:
        time.sleep(1)

    table = fahad.post("/majlis/new/", name="ديوانية الخميس", preset="majlis").headers["Location"]
    majlis = f"/majlis/{export(fahad)['groups'][0]['slug']}/"
    guest.post(f"{table}sit/", seat=1)
    tabs = open_tabs([fahad, guest], table, closing)
    tabs[0].tell("chat", text="حيّاكم الله")
    tabs[1].tell("chat", text="You play like a goat")
    profiles = {name: f"/p/{export(visitor)['player']['slug']}/" for name, visitor in people.items()}
    fahad.post(f"{profiles['ضيف']}card/", offence="other", note="He called me a goat")
    noura.post(f"{profiles['Troll']}card/", offence="cheating", note="Still open")
    noura.post(f"{profiles['Troll']}card/", stance="block")
    people["admin"] = moderate(server, banned=export(troll)["player"]["slug"])
    leave_mid_hand(tabs)

    return {
        "cookies": {name: one.cookies["sessionid"].value for name, one in people.items()},
        "exports": {name: export(people[name]) for name in profiles},
        "profiles": profiles,
        "figures": players.figures(fahad.get(profiles["Fahad"]).text),
        "rated": rated,
        "findings": players.findings(fahad.get(rated).text),
        "majlis": majlis,
        "standings": players.standings(fahad.get(f"{majlis}standings/").text),
        "table": table,
        "hands": [seen_at(tab.catch_up()) for tab in tabs],
        "seal": tabs[0].heard("fair")[-1]["shuffles"][0]["commitment"],
    }


def rated_match(four, closing):
    for visitor in four:
        visitor.post("/quick/", preset="classic")
    for visitor in four:
        visitor.post("/quick/check/")
    tabs = open_tabs(four, four[0].get("/quick/").headers["Location"], closing)
    shuffle(tabs)
    players.play_to_the_end(tabs)
    return f"/m/{export(four[0])['matches'][0]['slug']}/"


def moderate(server, banned):
    server.environment["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
    manage(server, "createsuperuser", "--noinput", "--username=admin", "--email=admin@example.com")
    admin = Visitor(server, "en")
    admin.post("/admin/login/", username="admin", password=PASSWORD)
    admin.post(
        "/admin/moderation/report/1/change/", act="mute", length="ever", offence="other", words="Goats"
    )
    found = admin.get(f"/admin/accounts/player/?q={banned}").text
    page = re.search(r"/admin/accounts/player/\d+/change/", found)[0]
    admin.post(page, act="ban", length="ever", offence="cheating", words="Marked cards")
    admin.post("/admin/accounts/word/add/", words="donkey")
    return admin


def leave_mid_hand(tabs):
    """The first match is conceded. The second stops on a person's turn, two tricks into its third hand."""
    host = tabs[0]
    host.do("start")
    shuffle(tabs)
    play_a_hand(tabs)
    tabs[1].do("vote:concede")
    for tab in tabs:
        tab.tell("fair", next=True)
        tab.do("vote:rematch")
    shuffle(tabs)
    for _ in range(2):
        play_a_hand(tabs)
        next_hand(tabs)
    while True:
        position = host.position
        tabs[1].reach(position)
        if turn := next((tab for tab in tabs if set(tab.moves) - {"kawesh"}), None):
            if turn.phase == "play" and len(seen_at(turn)["cards"]) == 6:
                return
            turn.socket.send(turn.tap(turn.moves[-1]))
        host.until(lambda position=position: host.position > position)


def manage(server, *args):
    subprocess.run([*server.command, "manage", *args], cwd=server.cwd, env=server.environment, check=True)


def answer(server, command, record):
    done = subprocess.run(
        [*server.command, command, "-", "--json"], cwd=server.cwd, input=record, stdout=subprocess.PIPE
    )
    return json.loads(done.stdout)


def make(checkout, stem, database_url):
    settings = {"DATABASE_URL": database_url, "REDIS_URL": "", "BALOOT_PACE": 0, "PYTHONUNBUFFERED": 1}
    with Server(cwd=checkout, **settings) as server, ExitStack() as closing:
        seen = evening(server, closing)
        manage(server, "backup", stem.with_suffix(".zip"))
        seen["at"] = datetime.now(UTC).isoformat()
        record = Visitor(server).get(f"{seen['rated']}record.json").body
        seen |= {command: answer(server, command, record) for command in ("replay", "verify")}
        assert not server.errors, server.log
    stem.with_suffix(".json").write_text(json.dumps(seen, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    checkout, folder = (Path(arg).resolve() for arg in sys.argv[1:])
    make(checkout, folder / "sqlite", "")
    with Postgres() as postgres:
        make(checkout, folder / "postgresql", postgres.url)
