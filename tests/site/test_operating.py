"""What someone who runs the site in public relies on."""

import json
import logging
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from baloot_site import logs
from engine.rules import DECK
from tests.support.page import cards_in
from tests.support.server import Server
from tests.support.services import Postgres, Redis
from tests.support.tab import play_a_hand
from tests.support.visitor import Visitor


def test_the_deploy_check_is_clean_behind_https(baloot):
    done = baloot(
        "manage", "check", "--deploy", BALOOT_URL="https://baloot.example", DJANGO_ALLOW_ASYNC_UNSAFE=""
    )
    assert done.stdout.strip() == "System check identified no issues (2 silenced)."


def test_metrics_count_the_game_and_are_only_for_the_holder_of_the_token(serve, closing):
    server = serve(BALOOT_METRICS_TOKEN="four-aces-in-a-sun")
    guest = Visitor(server)
    assert guest.open(guest.new_table("bots"), closing).play("sun") == ""
    assert (
        guest.get("/metrics").status == Visitor(server, Authorization="Bearer ").get("/metrics").status == 404
    )
    text = Visitor(server, Authorization="Bearer four-aces-in-a-sun").get("/metrics").text
    figures = dict(re.findall(r"^(baloot_\w+) (.*)$", text, re.M))
    assert [figures[f"baloot_{name}"] for name in ("tables", "sockets", "move_seconds_count")] == ["1.0"] * 3


def test_without_a_token_there_are_no_metrics(client_for):
    assert client_for().get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404


@pytest.mark.parametrize("formatter", [logs.Json, logs.Plain])
def test_a_log_line_loses_the_cards_and_secrets_that_an_error_quotes(formatter):
    secrets = [*DECK, "K♠", "ab" * 32, "hunter2", "MQ:1t-abc", "2-cx-f00", "k3" * 16]
    quoted = "{} redis://:{}@host /t/x/seat/{}/ /password/reset/key/{}/ {}".format(
        secrets[:34], *secrets[34:]
    )
    try:
        raise ValueError(quoted)
    except ValueError:
        record = logging.LogRecord("games", logging.ERROR, "", 0, "Table 7: %s", (quoted,), sys.exc_info())
    line = formatter().format(record)
    assert [secret for secret in secrets if secret in line] == []
    assert "ValueError" in line
    if formatter is logs.Json:
        assert json.loads(line)["message"].startswith("Table 7")


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_processes_start_together_and_a_match_in_progress_goes_on_from_a_backup(
    database, service, baloot, closing, tmp_path, redis_url
):
    def new_site(name):
        url = service(Postgres).url if database == "PostgreSQL" else ""
        return {"BALOOT_DATA_DIR": str(tmp_path / name), "DATABASE_URL": url, "REDIS_URL": redis_url}

    old, new, backup = new_site("old"), new_site("new"), str(tmp_path / "backup.zip")
    with ThreadPoolExecutor() as together:
        server, _ = together.map(closing.enter_context, [Server(**old, BALOOT_PACE=0) for _ in range(2)])
    guest = Visitor(server)
    table = guest.new_table("bots")
    before = guest.open(table, closing)
    assert before.play("sun") == ""

    assert baloot("manage", "backup", backup, **old).returncode == 0
    assert "not empty" in baloot("manage", "restore", backup, **old).stderr
    assert baloot("manage", "restore", backup, **new).returncode == 0
    guest.server = closing.enter_context(Server(**new | {"REDIS_URL": ""}, BALOOT_PACE=0))
    after = guest.open(table, closing)
    assert (after.seen, after.panels["hand"]) == (before.seen, before.panels["hand"])
    play_a_hand([after])
    play_a_hand([before])
    for tab in (before, after):
        tab.until(lambda tab=tab: tab.position[1] == 2 and tab.phase != "shuffle")
    assert cards_in(after.panels["hand"]) != cards_in(before.panels["hand"])


def test_what_is_no_backup_is_named(baloot):
    assert "is not a backup" in baloot("manage", "restore", __file__).stderr


def test_no_move_is_lost_while_every_part_is_killed_in_turn(service):
    for kind in (Postgres, Redis):
        service(kind, start=False)
    command = [sys.executable, "-m", "benchmarks.faults", "--matches", "2"]
    done = subprocess.run(command, env=os.environ, capture_output=True, text=True, timeout=600)
    assert (done.returncode, "Nothing was lost" in done.stdout) == (0, True), done.stdout + done.stderr
