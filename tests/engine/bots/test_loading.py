"""Loading, with a stand-in core that only notes who imported it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from select import select

import pytest

import engine
from engine.bots import cache

LOAD = "from engine.bots import *; load_core(); assert core_is_loaded()"
STAND_IN = """
import os, sys
from .. import cache
if sys.argv[1:]:
    with (cache.CORE / "compiles").open("a") as notes:
        print(os.nice(0), file=notes)
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    shutil.copytree(
        Path(engine.__file__).parent,
        tmp_path / "engine",
        ignore=shutil.ignore_patterns("core", "__pycache__"),
    )
    core = tmp_path / "engine/bots/core"
    core.mkdir()
    (core / "search.py").write_text(STAND_IN)
    monkeypatch.setattr(cache, "CORE", core)
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "user"))
    return core


def start(install):
    return subprocess.Popen([sys.executable, "-c", LOAD], cwd=install.parents[2], stderr=subprocess.PIPE)


def test_processes_that_start_together_compile_once_in_a_low_priority_child(install):
    for process in [start(install) for _ in range(3)]:
        assert process.communicate(timeout=120) == (None, b"")
    [niceness] = (install / "compiles").read_text().split()
    assert int(niceness) >= min(os.nice(0) + 1, 19)


def test_a_failed_compile_is_reported_and_not_taken_for_done(install):
    (install / "search.py").write_text("raise SystemExit('no compiler today')")
    assert b"did not compile:\nno compiler today" in start(install).communicate(timeout=120)[1]
    assert not list(install.rglob("ready"))


def test_the_compiler_ends_with_its_parent(install):
    os.mkfifo(alive := install / "alive")
    (install / "search.py").write_text(f"import time; held = open({str(alive)!r}, 'w'); time.sleep(100)")
    with start(install) as parent, alive.open() as child:  # it opens once the child has opened its end
        parent.kill()
        assert select([child], [], [], 60)[0]


def test_a_change_to_any_source_gives_a_new_folder(install):
    before = cache.cache_folder()
    assert cache.cache_folder() == before
    (install / "bits.py").write_text("ACE = 8")
    assert cache.cache_folder() != before


def test_it_keeps_the_cache_in_the_first_place_that_can_be_written(install, tmp_path, monkeypatch):
    data, temporary = tmp_path / "data", tmp_path / "tmp"
    temporary.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(temporary))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "named"))
    for home in (tmp_path / "named", install / "__pycache__", data, tmp_path / "user"):
        assert cache.cache_folder(data).is_relative_to(home)
        shutil.rmtree(home)
        home.touch()  # a file in its place stops even root, as permissions would not
    assert cache.cache_folder(data).is_relative_to(temporary)
