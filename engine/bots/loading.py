"""Bringing in the compiled core, which a child process compiles if no earlier run has."""

import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from importlib import import_module
from pathlib import Path

from . import cache

NICENESS = 5
TIMEOUT = 1800  # seconds to wait for a compiler

_loading = threading.Lock()
_loaded = threading.Event()


def core_is_loaded() -> bool:
    return _loaded.is_set()


def load_core(cache_dir: Path | None = None) -> None:
    """Blocks until the core is usable. `cache_dir` is for an install that cannot be written to.

    Raises `OSError` if the core can be neither found nor compiled.
    """
    with _loading:
        if not core_is_loaded():
            folder = cache.cache_folder(cache_dir)
            _compile_once(folder)
            _import_core(folder)
            _loaded.set()


def _compile_once(folder: Path) -> None:
    ready = folder / "ready"
    if ready.exists():
        return
    # SQLite's is the one file lock that the standard library has everywhere, and it dies with its holder.
    with closing(sqlite3.connect(folder.parent / "lock", timeout=TIMEOUT)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            raise OSError(f"cannot lock {folder.parent}: {error}") from error
        if ready.exists():
            return
        _compile_in_child(folder)
        ready.touch()
        for build in folder.parent.iterdir():
            if build.is_dir() and build.stat().st_mtime < folder.stat().st_mtime - 24 * 3600:
                shutil.rmtree(build, ignore_errors=True)


def _compile_in_child(folder: Path) -> None:
    """The compiler holds the GIL for seconds on end, and never gives its memory back."""
    command = [sys.executable, "-c", f"from {__name__} import _be_the_child; _be_the_child()", str(folder)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=cache.CORE.parents[2], **pipes) as child:  # type: ignore[call-overload]
        deadline = threading.Timer(TIMEOUT, child.kill)
        deadline.daemon = True
        deadline.start()
        complaint = child.stdout.read().decode(errors="replace")
        deadline.cancel()
        if child.wait():
            raise OSError(f"the bots' core did not compile:\n{complaint[-2000:]}")


def _be_the_child() -> None:
    def end_with_parent() -> None:
        os.read(0, 1)  # nothing is ever sent: this returns when the pipe closes
        os._exit(1)

    import_module("numba")  # first: on Windows it can hang while a thread reads (numpy/numpy#24290)
    threading.Thread(target=end_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    _import_core(Path(sys.argv[1]))


def _import_core(folder: Path) -> None:
    cache.chosen = folder
    import_module("engine.bots.core.search")
