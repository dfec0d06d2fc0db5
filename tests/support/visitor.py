"""Someone using a real `baloot` process over HTTP and its sockets, with no browser."""

import re
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode

from websockets.sync.client import connect

from .tab import PATIENCE, Tab


class Response(NamedTuple):
    status: int
    headers: object
    body: bytes

    @property
    def text(self):
        return self.body.decode()


class Visitor:
    def __init__(self, server, language="ar", **headers):
        self.server, self.language, self.headers = server, language, headers
        self.cookies = SimpleCookie()

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, **form):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get("/").text)[1]
        return self.request("POST", path, urlencode(form | {"csrfmiddlewaretoken": token}, doseq=True))

    def new_table(self, company, **choices):
        """Taps one of the home page's buttons, "bots" or "friends", and returns the table's path."""
        return self.post("/play/", **{"with": company}, **choices).headers["Location"]

    def socket_options(self, table):
        """The arguments of either of `websockets`' `connect` functions."""
        return {
            "uri": f"ws://127.0.0.1:{self.server.port}{table}socket/?language={self.language}",
            "origin": self.headers.get("Origin", self.server.url),
            "additional_headers": {"Cookie": self._cookie()},
            "proxy": None,
            "open_timeout": PATIENCE,
        }

    def open(self, table, closing):
        """A tab at the table, which the `ExitStack` closes. It waits out a shuffle, having no part in it."""
        tab = Tab(closing.enter_context(connect(**self.socket_options(table), max_queue=None)))
        tab.until(lambda: tab.phase != "shuffle")
        return tab

    def _cookie(self):
        return "; ".join(f"{name}={morsel.coded_value}" for name, morsel in self.cookies.items())

    def request(self, method, path, body=None):
        headers = {
            "Accept-Language": self.language,
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": self._cookie(),
        }
        connection = HTTPConnection("127.0.0.1", self.server.port, timeout=PATIENCE)
        try:
            connection.request(method, path, body, headers | self.headers)
            response = connection.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", []):
                self.cookies.load(cookie)
            return Response(response.status, response.headers, response.read())
        finally:
            connection.close()


def seat_four(servers, **choices):
    """Four visitors at a new table, one through each of `servers`. Returns them and its path."""
    visitors = [Visitor(server) for server in servers]
    table = visitors[0].new_table("friends", **choices)
    for seat, visitor in enumerate(visitors):
        visitor.post(f"{table}sit/", seat=seat)
    return visitors, table
