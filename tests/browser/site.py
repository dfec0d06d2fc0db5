"""The site under test, and its visitors."""

import json
import re

from websockets.sync.client import connect

from games.core.loading import load_table
from tests.support.tables import player_at, session_key

from .pages import PATIENCE, PHONE, until, wait_until_live

# What Chromium, and htmx after it, log when a connection fails.
NETWORK_FAILURE = r"WebSocket connection to .* failed|net::ERR_|htmx:ws:error: \[object Event\]"
# The page gives a socket three seconds to open, and then tries another.
SLOW_SOCKET = r"closed before the connection is established|htmx:ws:error: \[object Event\]"

_REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) => console.error(`CSP: ${event.violatedDirective}`))
"""


class Site:
    def __init__(self, browser, server, closing):
        self.browser, self.server, self.closing = browser, server, closing
        self._errors, self._expected = [], [SLOW_SOCKET]
        self._log_read = len(server.log)

    def visitor(self, player=None, device=PHONE, preferences=None, script=None, **options):
        """A page in a browser of its own, in English unless `locale` says otherwise."""
        options = {"locale": "en", "service_workers": "block", **device, **options}
        context = self.closing.enter_context(self.browser.new_context(base_url=self.server.url, **options))
        context.set_default_timeout(PATIENCE * 1000)
        context.add_init_script(_REPORT_VIOLATIONS)
        context.on("console", lambda line: line.type == "error" and self._errors.append(line.text))
        context.on("weberror", lambda failure: self._errors.append(failure.error.stack))
        if player:
            context.add_cookies([{"name": "sessionid", "value": session_key(player), "url": self.server.url}])
        if preferences:
            stored = json.dumps(json.dumps(preferences))
            context.add_init_script(f"if (location.host) localStorage.preferences = {stored}")
        if script:
            context.add_init_script(script)
        return context.new_page()

    def seated(self, table, seat=0, through=None, **options):
        """The live page of the player in `seat`, perhaps through a proxy."""
        page = self.visitor(player_at(table, seat), **options)
        page.goto((through or self.server).url + table.get_absolute_url())
        wait_until_live(page)
        return page

    def others(self, table, seats=(1, 2, 3)):
        """Seats that the test moves for over bare sockets, which cost far less than pages."""
        sockets = {seat: self._socket(table, seat) for seat in seats}

        def play(moves):
            for move in moves.split(", "):
                seen = load_table(table.pk).seen
                sockets[int(move[0])].send(json.dumps({"move": move[2:], "seen": "{}-{}".format(*seen)}))
                until(lambda seen=seen: load_table(table.pk).seen != seen)

        return play

    def _socket(self, table, seat):
        url = f"ws://127.0.0.1:{self.server.port}{table.get_absolute_url()}socket/"
        cookie = {"Cookie": f"sessionid={session_key(player_at(table, seat))}"}
        socket = connect(url, origin=self.server.url, additional_headers=cookie, max_queue=None, proxy=None)
        self.closing.enter_context(socket).recv(PATIENCE)
        return socket

    def expect_errors(self, pattern=NETWORK_FAILURE):
        self._expected.append(pattern)

    def kill_server(self):
        self.expect_errors()
        self._read_log()
        self._log_read = 0  # a new process starts a new log
        self.server.kill()

    def faults(self):
        self._read_log()
        return [error for error in self._errors if not any(re.search(p, error) for p in self._expected)]

    def _read_log(self):
        log = self.server.log[self._log_read :]
        if "Traceback" in log or " ERROR " in log:
            self._errors.append(log)
