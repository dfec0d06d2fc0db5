"""The package as a user gets it: installed into a fresh environment, far from the checkout."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import Server
from tests.support.services import Postgres, Redis
from tests.support.tab import play_a_hand
from tests.support.visitor import Visitor

ROOT = Path(__file__).resolve().parents[2]
UV = (sys.executable, "-m", "uv", "--quiet")


def call(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True, timeout=600).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree's files, without anything that has been built from them."""
    folder = tmp_path_factory.mktemp("repository")
    ignored = [line.rstrip("/") for line in (ROOT / ".gitignore").read_text().splitlines()]
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", *ignored), dirs_exist_ok=True)
    author = ("-c", "user.name=Test", "-c", "user.email=test@baloot.example", "-c", "commit.gpgsign=false")
    for step in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Everything"]):
        call("git", *step, cwd=folder)
    return folder


def wheel(repository):
    call(*UV, "build", cwd=repository)  # by way of the source distribution, so that is tested too
    return next(repository.glob("dist/*.whl"))


def git_url(repository):
    return f"git+{repository.as_uri()}"


LOCKED = ("-c", ROOT / "requirements.lock")
LOWEST = ("--resolution", "lowest-direct", "-r", ROOT / "pyproject.toml")


@pytest.mark.parametrize(
    ("source", "versions"),
    [(wheel, LOCKED), (git_url, LOCKED), (wheel, LOWEST)],
    ids=["wheel", "git", "lowest"],
)
def test_the_installed_command_serves_a_game_in_arabic(
    repository, tmp_path, embedded, closing, source, versions
):
    if versions is LOWEST and Postgres.is_installed() and Redis.is_installed():  # to try their libraries too
        database, redis = closing.enter_context(Postgres()), closing.enter_context(Redis())
        embedded = embedded | {"DATABASE_URL": database.url, "REDIS_URL": redis.url}
    call(*UV, "venv", "--python", sys.executable, "env", cwd=tmp_path)
    call(*UV, "pip", "install", "--python", "env/bin/python", *versions, source(repository), cwd=tmp_path)
    command = [tmp_path / "env/bin/baloot"]
    guest = Visitor(closing.enter_context(Server(command, tmp_path, **embedded, PYTHONPATH="")), "ar")

    table = guest.new_table("bots")
    page = guest.get(table).text
    assert "دورك" in page
    assert {guest.get(file).status for file in re.findall(r'"(/static/[^"]+)"', page)} == {200}
    tab = guest.open(table, closing)
    play_a_hand([tab])
    assert any("النشرة" in message for message in tab.messages)
