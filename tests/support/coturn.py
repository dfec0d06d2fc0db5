"""A real coturn on loopback, started from the configuration that we ship."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

CONFIGURATION = Path(__file__).parents[2] / "deploy" / "turnserver.conf"
SECRET = "known-only-to-the-tests"

#: The one exception that players on this machine need in order to reach each other.
LOOPBACK_PLAYERS = ("--allow-loopback-peers",)

_BINDING_REQUEST = bytes.fromhex("000100002112a442") + bytes(12)


@contextmanager
def coturn(*options, port=None):
    """Yields its port. It starts as in the compose file, with one thread and a place of its own."""
    if not shutil.which("turnserver"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("coturn is not installed")
    with tempfile.TemporaryDirectory(prefix="baloot-coturn-") as folder:
        port, log = port or _free_port(), Path(folder, "log")
        here = [f"--listening-port={port}", "--listening-ip=127.0.0.1"]
        Path(folder, "secret").write_text(SECRET)
        environment = {
            "BALOOT_PUBLIC_IP": "127.0.0.1",
            "BALOOT_OWN_IP": "127.0.0.1",
            "BALOOT_TURN_SECRET_FILE": f"{folder}/secret",
            "TMPDIR": folder,
        }
        small = [f"--pidfile={folder}/pid", f"--db={folder}/db", "--relay-threads=1"]
        with log.open("w") as output:
            process = subprocess.Popen(
                ["sh", CONFIGURATION.with_name("start-coturn.sh"), *here, *small, *options],
                env=os.environ | environment,
                stdout=output,
                stderr=output,
            )
        try:
            deadline = time.monotonic() + 60
            while not _answers(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"coturn did not start:\n{log.read_text()}")
            yield port
        finally:
            process.kill()
            process.wait()


def _free_port():
    """coturn takes the same number for TCP and for UDP."""
    while True:
        with socket.create_server(("127.0.0.1", 0)) as tcp, _udp() as udp, suppress(OSError):
            udp.bind(tcp.getsockname())
            return udp.getsockname()[1]


def _udp():
    return socket.socket(type=socket.SOCK_DGRAM)


def _answers(port):
    with _udp() as udp, suppress(TimeoutError):
        udp.bind(("127.0.0.1", 0))
        udp.settimeout(0.1)
        udp.sendto(_BINDING_REQUEST, ("127.0.0.1", port))
        return bool(udp.recv(1500))
    return False
