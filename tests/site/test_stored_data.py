"""Who can read the data, and what keeps a host from serving it wrongly."""

import os
import shutil
import subprocess
import time
import zipfile
from pathlib import Path

import pytest

from baloot_site import files
from tests.support.accounts import PASSWORD
from tests.support.server import Server
from tests.support.services import Postgres
from tests.support.visitor import Visitor

ROOT = Path(__file__).parents[2]


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def site(request, service, embedded, tmp_path):
    url = service(Postgres).url if request.param == "PostgreSQL" else f"sqlite:///{tmp_path}/site.sqlite3"
    return embedded | {"DATABASE_URL": url}


def test_only_the_owner_can_read_the_data_in_a_folder_that_the_host_made(embedded, baloot, closing):
    folder = Path(embedded["BALOOT_DATA_DIR"])
    folder.mkdir(0o755)
    (folder / "baloot.sqlite3").touch(0o644)  # as an earlier release left it
    Visitor(closing.enter_context(Server(**embedded))).new_table("bots")
    assert baloot("manage", "backup", str(folder / "copy.zip")).returncode == 0
    holding_data = [path for path in folder.iterdir() if path.is_file() and path.stat().st_size]
    assert {"secret-key", "baloot.sqlite3", "copy.zip"} <= {path.name for path in holding_data}
    assert [path.name for path in holding_data if path.stat().st_mode & 0o077] == []


@pytest.mark.parametrize("name", ["baloot.zip", "backup", "data/baloot.sqlite3-wal", "data/secret-key"])
def test_git_ignores_data_in_a_checkout(name, tmp_path):
    shutil.copy(ROOT / ".gitignore", tmp_path)
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    assert subprocess.run(["git", "check-ignore", "-q", name], cwd=tmp_path).returncode == 0


def test_a_file_and_its_name_are_on_the_disk_before_it_counts_as_written(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    (tmp_path / "draft").touch()
    files.put_in_place(tmp_path / "draft", tmp_path / "kept")
    assert synced == [(tmp_path / "kept").stat().st_ino, tmp_path.stat().st_ino]


def test_a_new_data_folder_with_the_old_database_is_refused_until_the_key_is_there(site, baloot, tmp_path):
    with Server(**site) as server:
        table = (guest := Visitor(server)).new_table("friends")
    moved = site | {"BALOOT_DATA_DIR": str(tmp_path / "new")}
    for command in (["--port", "0"], ["manage", "backup", str(tmp_path / "copy.zip")]):
        refused = baloot(*command, **moved)
        assert (refused.returncode, str(tmp_path / "new" / "secret-key") in refused.stderr) == (1, True)
    shutil.copy(Path(site["BALOOT_DATA_DIR"], "secret-key"), tmp_path / "new")
    with Server(**moved) as guest.server:
        assert 'data-action="start"' in guest.get(table).text

    lost = site | {"BALOOT_DATA_DIR": str(tmp_path / "lost")}
    assert "Every session has ended" in baloot("manage", "accept_new_key", **lost).stdout
    with Server(**lost) as guest.server:
        assert guest.get(table).status == 200


def test_a_second_process_without_redis_is_refused_and_a_restart_after_a_kill_is_not(site, baloot, closing):
    server = closing.enter_context(Server(**site))
    refused = baloot("--port", "0", **site)
    assert (refused.returncode, "REDIS_URL" in refused.stderr) == (1, True)
    server.kill()
    assert Visitor(server.start()).get("/healthz").status == 200


def test_pg_dump_connects_as_the_site_does(service, baloot, tmp_path):
    port = service(Postgres).port
    site = {
        "DATABASE_URL": f"postgres://baloot:unused@/postgres?host=127.0.0.1&port={port}&sslrootcert=/none"
    }
    assert baloot("manage", "migrate", **site).returncode == 0
    done = baloot("manage", "backup", str(tmp_path / "copy.zip"), **site)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_slip_in_a_setting_or_a_command_costs_no_data(embedded, baloot, tmp_path):
    folder, backup = Path(embedded["BALOOT_DATA_DIR"]), str(tmp_path / "other.zip")
    with Server(**embedded) as server:
        table = (guest := Visitor(server)).new_table("friends")
    empty = {"DATABASE_URL": f"sqlite:///{tmp_path}/empty.sqlite3"}
    moved = [path.rename(tmp_path / path.name) for path in folder.glob("baloot.sqlite3*")]
    assert "the database is empty" in baloot("--port", "0").stderr
    for path in moved:
        path.replace(folder / path.name)
    assert "not be replaced" in baloot("manage", "backup", str(folder / "baloot.sqlite3")).stderr
    with zipfile.ZipFile(backup, "w") as other:
        other.writestr("baloot.sqlite3", "")
        other.writestr("secret-key", "another site's")
    assert "another site's key" in baloot("manage", "restore", backup, **empty).stderr
    with Server(**embedded) as guest.server:
        assert 'data-action="start"' in guest.get(table).text


def test_a_deleted_account_is_not_left_in_sqlite_s_files(embedded, closing):
    visitor, email = Visitor(closing.enter_context(Server(**embedded))), "gone@example.com"

    def is_on_disk():
        return any(
            email.encode() in each.read_bytes()
            for each in Path(embedded["BALOOT_DATA_DIR"]).glob("*sqlite3*")
        )

    visitor.get("/accounts/signup/")
    visitor.post("/accounts/signup/", email=email, password1=PASSWORD)
    assert is_on_disk()
    visitor.post("/me/delete/", password=PASSWORD)
    deadline = time.monotonic() + 30
    while is_on_disk():
        assert time.monotonic() < deadline
        time.sleep(0.1)
