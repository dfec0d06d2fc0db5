#!/usr/bin/env python3
"""Sets the checkout up in .venv, then runs the site or its tests. It needs only Python.

python3 run.py [ARGS]         the `baloot` command
python3 run.py test [ARGS]    pytest
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
LOCK = ROOT / "requirements.lock"
# Where Python may not keep bytecode, each server that a test starts would compile Django afresh.
FOR_TESTS = ["--group", "dev", "--compile-bytecode"]


def install(*, dev: bool) -> None:
    """Installs the locked versions, unless nothing that the install depends on has changed."""
    inputs = [LOCK, ROOT / "pyproject.toml", *sorted(ROOT.glob("[!.]*/**/*.po"))]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in inputs)).hexdigest()
    stamp = VENV / ("installed-dev" if dev else "installed")
    if stamp.exists() and stamp.read_text() == digest:
        return
    print("Setting up .venv ...", file=sys.stderr)
    python = str(BIN / "python")
    if not any(BIN.glob("uv*")):
        venv.create(VENV, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "-q", "-c", LOCK, "uv"], check=True)
    wanted = ["--reinstall-package", "baloot", "-e", ".", *(FOR_TESTS if dev else [])]
    uv = [python, "-m", "uv", "pip", "install", "-q", "--python", python, "-c", LOCK.name]
    subprocess.run([*uv, *wanted], check=True, cwd=ROOT)
    stamp.write_text(digest)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file runs before pip can check
        sys.exit("Baloot needs Python 3.11 or later.")
    testing = sys.argv[1:2] == ["test"]
    try:
        install(dev=testing)
    except subprocess.CalledProcessError:
        sys.exit("The set-up failed: see the message above.")
    if testing:
        os.chdir(ROOT)
    everything = ["--numprocesses=2", "--dist=loadfile"]
    command = (
        [str(BIN / "pytest"), *(sys.argv[2:] or everything)]
        if testing
        else [str(BIN / "baloot"), *sys.argv[1:]]
    )
    if os.name == "nt":  # Windows has no real exec
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main()
