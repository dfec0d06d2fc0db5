"""WebKit and Firefox as Debian ships them. Playwright drives only builds of its own."""

import json
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack, suppress
from http.client import HTTPConnection
from itertools import count
from pathlib import Path

from websockets.sync.client import connect

from .services import free_port
from .tab import PATIENCE


def _click(x, y):
    steps = [{"type": "pointerMove", "x": x, "y": y}]
    steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


class Browser(ExitStack):
    needs = ()

    @classmethod
    def is_installed(cls):
        return all(map(shutil.which, cls.needs))

    def __enter__(self):
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        try:
            self._start()
        except BaseException:
            self.close()
            raise
        return self

    def _run(self, *command, ready="", **environment):
        """Returns the match of `ready` in the program's output."""
        log = self.folder / f"{command[0]}.log"
        environment = [f"{name}={value}" for name, value in {"HOME": self.folder, **environment}.items()]
        with log.open("w") as output:
            process = subprocess.Popen(["env", *environment, *command], stdout=output, stderr=output)
        self.callback(process.wait)
        self.callback(process.terminate)
        return self._wait_for(lambda: re.search(ready, log.read_text()))

    def _wait_for(self, answer):
        for _ in range(PATIENCE * 10):
            with suppress(ConnectionError):
                if found := answer():
                    return found
            time.sleep(0.1)
        raise TimeoutError([log.read_text() for log in self.folder.glob("*.log")])


class WebKit(Browser):
    """Safari's engine, through WebDriver."""

    needs = ("WebKitWebDriver", "Xvfb")

    def _start(self):
        display = self._run("Xvfb", "-displayfd", "1", "-screen", "0", "900x900x24", ready=r"(?m)^\d+$")[0]
        self.port, self.session = free_port(), ""
        plain = {"WEBKIT_DISABLE_COMPOSITING_MODE": 1, "WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": 1}
        self._run("WebKitWebDriver", f"--port={self.port}", DISPLAY=f":{display}", **plain)
        self._wait_for(lambda: self._ask("GET", "/status"))
        self.session = "/session/" + self._ask("POST", "/session", capabilities={})["sessionId"]
        self.callback(self._ask, "DELETE", "")

    def _ask(self, method, path, **body):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, self.session + path, json.dumps(body) if body else None)
            answer = connection.getresponse()
            value = json.load(answer)["value"]
        finally:
            connection.close()
        assert answer.status == 200, value
        return value

    def goto(self, url):
        self._ask("POST", "/url", url=url)

    def evaluate(self, expression):
        return self._ask("POST", "/execute/sync", script=f"return {expression}", args=[])

    def click(self, x, y):
        self._ask("POST", "/actions", actions=_click(x, y))


class Firefox(Browser):
    """Through WebDriver BiDi, which needs no driver."""

    needs = ("firefox-esr",)

    def _start(self):
        command = "firefox-esr", "--headless", "--profile", str(self.folder), "--remote-debugging-port=0"
        address = self._run(*command, ready=r"ws://\S+", MOZ_DISABLE_NONLOCAL_CONNECTIONS=1)[0]
        self.socket, self.ids = self.enter_context(connect(f"{address}/session", proxy=None)), count()
        self._ask("session.new", capabilities={})
        self.tab = {"context": self._ask("browsingContext.getTree")["contexts"][0]["context"]}

    def _ask(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        answer = json.loads(self.socket.recv(PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]

    def goto(self, url):
        self._ask("browsingContext.navigate", url=url, wait="complete", **self.tab)

    def evaluate(self, expression):
        script = {"expression": f"JSON.stringify({expression} ?? null)", "awaitPromise": False}
        return json.loads(self._ask("script.evaluate", target=self.tab, **script)["result"]["value"])

    def click(self, x, y):
        self._ask("input.performActions", actions=_click(x, y), **self.tab)
