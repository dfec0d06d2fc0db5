import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.support.mail import Inbox
from tests.support.server import Server
from tests.support.services import Redis
from tests.support.tables import database_url


@pytest.fixture
def closing():
    with ExitStack() as closing:
        yield closing


@pytest.fixture
def embedded(tmp_path):
    """The environment of a first run, whatever servers these tests were given."""
    return {"BALOOT_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": "", "REDIS_URL": ""}


@pytest.fixture
def baloot(embedded):
    """Runs the command to its end."""

    def baloot(*args, **environment):
        command = [sys.executable, "-m", "baloot_site", *args]
        return subprocess.run(
            command, env=os.environ | embedded | environment, capture_output=True, text=True, timeout=120
        )

    return baloot


@pytest.fixture
def service(closing):
    """`service(Postgres)` is a server of the test's own. Outside CI, a test skips if there is none."""

    def service(kind, start=True):
        if not kind.is_installed():
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"install {kind.__name__}")
        return closing.enter_context(kind()) if start else None

    return service


@pytest.fixture
def redis_url(service):
    """The Redis that these tests were given, or else one of their own."""
    return os.environ.get("REDIS_URL") or service(Redis).url


@pytest.fixture
def serve(transactional_db, closing):
    """Starts a server on the tests' own database, which needs no migrating."""
    return lambda **environment: closing.enter_context(Server(DATABASE_URL=database_url(), **environment))


@pytest.fixture
def inbox(closing):
    return closing.enter_context(Inbox())
