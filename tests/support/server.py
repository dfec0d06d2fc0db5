"""A real `baloot` process on loopback, for tests, benchmarks and screenshots."""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path


class Server:
    def __init__(self, command=(sys.executable, "-m", "baloot_site"), cwd=None, **environment):
        self.command, self.cwd = list(command), cwd
        self.environment = {**os.environ, **{name: str(value) for name, value in environment.items()}}
        self.environment.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
        self.environment.setdefault("BALOOT_LOG", "plain")
        self.port = 0
        self.process = None
        self._folder = tempfile.TemporaryDirectory(prefix="baloot-server-")
        self.environment.setdefault("BALOOT_DATA_DIR", self._folder.name)
        self._log = Path(self._folder.name, "log")

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return self._log.read_text()

    @property
    def errors(self):
        """A warning is none: a busy machine can cause one."""
        return re.findall(r".*(?: ERROR |Traceback|Exception ignored|Task was destroyed).*", self.log)

    def start(self):
        """After a kill, it comes back on the same port."""
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, "--port", str(self.port)],
                env=self.environment,
                cwd=self.cwd,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + 60
        while not (ready := re.search(r"ready at http://127.0.0.1:(\d+)/", self.log)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"the server did not start:\n{self.log}")
            time.sleep(0.05)
        self.port = int(ready[1])
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
        self._folder.cleanup()
