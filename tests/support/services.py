"""A real PostgreSQL and a real Redis on loopback, which can be killed and started again."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import redis


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


class Service:
    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="baloot-service-"))
        self.process = None

    def start(self):
        self.process = self._launch()
        deadline = time.monotonic() + 60
        while not self._answers():
            if self.process.poll() is not None:  # it may have met what a kill left behind
                self.process = self._launch()
            assert time.monotonic() < deadline, (self.folder / "log").read_text()
            time.sleep(0.05)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _run(self, *command, **options):
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log, **options)

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
        shutil.rmtree(self.folder)


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    @staticmethod
    def is_installed():
        return bool(shutil.which("redis-server"))

    def _launch(self):
        return self._run("redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", "")

    def _answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.RedisError:
            return False


class Postgres(Service):
    """With PostgreSQL's own defaults, so every commit waits for the disk."""

    @property
    def url(self):
        return f"postgres://baloot@127.0.0.1:{self.port}/postgres"

    @staticmethod
    def program(name):
        debians = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
        return str(debians[-1]) if debians else shutil.which(name)

    @classmethod
    def is_installed(cls):
        return bool(cls.program("initdb"))

    def kill(self):
        """As in a crash: no checkpoint is written, and the next start recovers from the log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def _launch(self):
        owner = {"user": "postgres"} if os.geteuid() == 0 else {}  # it refuses to run as root
        if not (self.folder / "data").exists():
            initdb = self.program("initdb")
            shutil.chown(self.folder, owner.get("user", os.geteuid()))
            options = ["-U", "baloot", "-A", "trust", "-E", "UTF8", "--locale", "C.UTF-8", "--no-sync"]
            self._run(initdb, "-D", "data", *options, **owner).wait()
        where = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return self._run(self.program("postgres"), "-D", "data", *where, **owner)

    def _answers(self):
        try:
            psycopg.connect(self.url, connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True
