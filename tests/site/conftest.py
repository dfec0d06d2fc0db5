import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.support.server import Server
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
def redis_url(tmp_path):
    """The Redis that these tests were given, or else one of their own."""
    if url := os.environ.get("REDIS_URL"):
        yield url
        return
    if not shutil.which("redis-server"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("install Redis, or set REDIS_URL")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as redis:
        try:
            assert any("Ready to accept connections" in line for line in redis.stdout)
            yield f"redis://127.0.0.1:{port}"
        finally:
            redis.kill()


@pytest.fixture
def serve(transactional_db, closing):
    """Starts a server on the tests' own database, which needs no migrating."""
    return lambda **environment: closing.enter_context(Server(DATABASE_URL=database_url(), **environment))
