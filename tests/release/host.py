"""What a host does at the command line."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
RELEASE = Path(__file__).parent / "0.1.0"

BALOOT = (sys.executable, "-m", "baloot_site")
EMBEDDED = {"DATABASE_URL": "", "REDIS_URL": ""}  # whatever servers these tests were given


def baloot_on(day):
    """The command with its calendar set back, so that nothing of that day has expired."""
    travel = f"time_machine.travel(datetime.datetime.fromisoformat({day!r})).start()"
    run = "runpy.run_module('baloot_site', run_name='__main__')"
    return sys.executable, "-c", f"import datetime, runpy, time_machine; {travel}; {run}"


def run(*command, stdin="", status=0, **settings):
    """Returns all that it printed, or if it was meant to fail, its complaint too."""
    environment = os.environ | EMBEDDED | {name: str(value) for name, value in settings.items()}
    done = subprocess.run(
        command, input=stdin, env=environment, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=300
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr if status else done.stdout


def installed(service):
    """Outside CI, a test skips if the service is not there."""
    if not service.is_installed():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"install {service.__name__}")
    return service()


def like(old, new):
    """`new` without the fields that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: like(old[name], value) for name, value in new.items() if name in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(like, old, new))
    return new
